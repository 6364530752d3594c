package io.heapflux.cli.collect;

import io.heapflux.cli.io.StopSignal;
import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.follow.PipeFollower;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Collects from standard input, and keeps reading it while Kafka is down so that its writer never waits. */
public final class PipeCollector {
    private static final Duration BACKLOG_ARRIVES_WITHIN = Duration.ofMillis(1500);
    private static final Duration WAIT_FOR_STATE = Duration.ofSeconds(5);
    private static final int BUFFER_BYTES = 64 * 1024;

    private final Notes notes = new Notes();
    private final ReadOptions options;
    private final StateFolder state;
    private final Uplink uplink;
    private final PipeFollower follower;
    private @Nullable Path stateFolder;

    public PipeCollector(ReadOptions options, StateFolder state, Uplink uplink) {
        this.options = options;
        this.state = state;
        this.uplink = uplink;
        follower = new PipeFollower(
                options,
                event -> {
                    HostName.fillIn(event);
                    uplink.offer(event);
                },
                notes.findings());
    }

    public void run(InputStream in, StopSignal stop) throws IOException, InterruptedException, ExecutionException {
        FutureTask<Boolean> reading = new FutureTask<>(() -> readAll(in));
        Thread reader = new Thread(reading, "heapflux-stdin");
        reader.setDaemon(true);
        reader.start();
        long startedNs = System.nanoTime();
        stop.await(BACKLOG_ARRIVES_WITHIN);
        while (uplink.topicId() == null
                && !stop.isRaised()
                && System.nanoTime() - startedNs < WAIT_FOR_STATE.toNanos()) {
            stop.await(LogCollector.POLL_EVERY);
        }
        follower.release(stateFolder());
        while (!reading.isDone() && !stop.await(LogCollector.POLL_EVERY)) {
            follower.tick(System.nanoTime());
            uplink.check();
            saveAndTell();
        }
        follower.settle();
        uplink.finish();
        saveAndTell();
        if (reading.isDone() && !reading.get()) {
            throw new IOException("standard input had no GC line");
        }
    }

    /** Returns whether there was a GC line. */
    private boolean readAll(InputStream in) throws IOException, InterruptedException {
        byte[] buffer = new byte[BUFFER_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            follower.append(buffer, count, System.nanoTime());
        }
        return follower.end();
    }

    private void saveAndTell() throws IOException {
        Path folder = stateFolder();
        // The findings are written under the follower's lock.
        synchronized (follower) {
            if (folder != null && uplink.isDrained()) {
                follower.save(folder);
            }
            notes.tellNew();
        }
    }

    private @Nullable Path stateFolder() throws IOException {
        String topicId = uplink.topicId();
        if (stateFolder == null && topicId != null) {
            stateFolder = state.create(topicId, options);
        }
        return stateFolder;
    }
}
