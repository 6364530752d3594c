package io.heapflux.readers.jfr;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.EventStream;
import org.jspecify.annotations.Nullable;

/** A thread that reads a JVM's repository from outside, so that the state of that JVM's heap cannot harm it. */
final class RepositoryReader implements AutoCloseable {
    private static final long POLL_MS = 20;

    private final Path repository;
    private final EventStream stream;
    private final Thread thread = new Thread(this::read, "heapflux-jfr");
    private volatile @Nullable Throwable failure;

    RepositoryReader(Path repository, long startNs, LiveRun run) throws IOException {
        this.repository = repository;
        stream = EventStream.openRepository(repository);
        stream.setStartTime(Instant.EPOCH.plusNanos(startNs));
        run.events().subscribe(stream);
        stream.onFlush(run::flushed);
        stream.onError(error -> failure = error);
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns the JVM's clock, whose rate each chunk's header has. */
    static Ticks ticksOf(Path repository) throws IOException {
        for (Path chunk : chunksOf(repository)) {
            try (InputStream in = Files.newInputStream(chunk)) {
                byte[] header = in.readNBytes(ChunkHeader.BYTES);
                if (header.length == ChunkHeader.BYTES) {
                    return new Ticks(ByteBuffer.wrap(header).getLong(ChunkHeader.TICKS_PER_SECOND));
                }
            } catch (NoSuchFileException agedOut) {
                // The next will do.
            }
        }
        return new Ticks(0);
    }

    boolean isDeleted() {
        return chunksOf(repository).isEmpty();
    }

    private static List<Path> chunksOf(Path repository) {
        File[] files = repository.toFile().listFiles((folder, name) -> name.endsWith(".jfr"));
        return files == null ? List.of() : Stream.of(files).map(File::toPath).toList();
    }

    /** Returns false once the JVM's last chunk has been read. */
    boolean isReading() throws IOException {
        if (failure != null) {
            throw new IOException("the JVM's recording cannot be read: " + failure, failure);
        }
        return thread.isAlive();
    }

    /**
     * Waits until all that is on disk has been read. The stream shows that only by sleeping, and its first sleep from
     * now may follow a look that it took before.
     */
    void catchUp() throws IOException, InterruptedException {
        long before = sleeps();
        while (isReading() && sleeps() - before < 2) {
            Thread.sleep(POLL_MS);
        }
    }

    @Override
    public void close() {
        stream.close();
    }

    private long sleeps() {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        return info == null ? 0 : info.getWaitedCount();
    }

    private void read() {
        try {
            stream.start();
        } catch (RuntimeException | InternalError e) {
            failure = e;
        }
    }
}
