package io.heapflux.readers.jfr;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.time.Instant;
import jdk.jfr.consumer.EventStream;
import org.jspecify.annotations.Nullable;

/** A thread that reads a JVM's repository from outside, so that the state of that JVM's heap cannot harm it. */
final class RepositoryReader implements AutoCloseable {
    private static final long POLL_MS = 20;

    private final EventStream stream;
    private final Thread thread = new Thread(this::read, "heapflux-jfr");
    private volatile @Nullable Throwable failure;

    RepositoryReader(Path repository, long startNs, LiveRun run) throws IOException {
        stream = EventStream.openRepository(repository);
        stream.setStartTime(Instant.EPOCH.plusNanos(startNs));
        run.events().subscribe(stream);
        stream.onFlush(run::flushed);
        stream.onError(error -> failure = error);
        thread.setDaemon(true);
        thread.start();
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
