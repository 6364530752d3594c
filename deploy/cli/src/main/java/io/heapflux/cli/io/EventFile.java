package io.heapflux.cli.io;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventLogWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.function.Consumer;

/** The event log behind {@code --out}. A file that is there stays whole until its replacement is complete. */
public final class EventFile implements Consumer<Event>, AutoCloseable {
    private static final long FLUSH_NANOS = Duration.ofSeconds(2).toNanos();

    private final Path target;
    private final Path written;
    private final EventLogWriter writer;
    private long events;
    private long flushedNanos = System.nanoTime();
    private boolean closed;

    public EventFile(Path target, boolean replace) throws IOException {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException(target + " exists and is not a file");
        }
        this.target = target;
        written = replace && Files.exists(target)
                ? target.resolveSibling(
                        target.getFileName() + "." + ProcessHandle.current().pid() + ".part")
                : target;
        try {
            writer = new EventLogWriter(Files.newOutputStream(written, StandardOpenOption.CREATE_NEW));
        } catch (FileAlreadyExistsException e) {
            throw new IOException(written + " already exists. Choose another name, or replace it with --force", e);
        }
    }

    @Override
    public synchronized void accept(Event event) {
        try {
            writer.append(event);
            events++;
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** For live sources, so that a crash loses only the last seconds. */
    public synchronized void flushIfDue() {
        if (System.nanoTime() - flushedNanos >= FLUSH_NANOS) {
            flushedNanos = System.nanoTime();
            try {
                writer.flush();
            } catch (IOException e) {
                throw failed(e);
            }
        }
    }

    private void closeWriter() {
        try {
            writer.close();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private UncheckedIOException failed(IOException cause) {
        return new UncheckedIOException(new IOException("cannot write " + written + ": " + cause.getMessage(), cause));
    }

    /** Finishes the file, and returns a sentence that says what it holds. */
    public synchronized String complete() throws IOException {
        closeWriter();
        Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
        closed = true;
        return "wrote " + events + " events to " + target + ".";
    }

    /** After a failure, keeps the events that were written: a live source cannot give them again. */
    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            closeWriter();
            if (events == 0) {
                Files.delete(written);
            } else {
                Streams.tell(written + " holds the " + events + " events before the failure.");
            }
        }
    }
}
