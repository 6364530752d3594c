package io.heapflux.pipeline.job;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a lane until it is told to stop, and shows other threads how it stands. */
final class LaneThread {
    private static final long STATUS_NANOS = Duration.ofMillis(200).toNanos();
    /** Well above the longest that a step waits for Kafka. */
    private static final long STUCK_NANOS = Duration.ofMinutes(2).toNanos();

    private final Thread thread;
    private volatile JobStatus status = new JobStatus(true, false, null, 0, 0);
    private volatile long statusNanos = System.nanoTime();

    LaneThread(
            String name,
            JobSettings settings,
            Function<TopicSchemas, Lane> lanes,
            BooleanSupplier stop,
            Consumer<Throwable> onFailure) {
        thread = new Thread(() -> run(settings, lanes, stop), name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((unused, error) -> onFailure.accept(error));
    }

    LaneThread start() {
        thread.start();
        return this;
    }

    private void run(JobSettings settings, Function<TopicSchemas, Lane> lanes, BooleanSupplier stop) {
        try (TopicSchemas schemas = new TopicSchemas(settings.kafka(), settings.prefix());
                Lane lane = lanes.apply(schemas)) {
            while (!stop.getAsBoolean()) {
                lane.step();
                if (System.nanoTime() - statusNanos >= STATUS_NANOS) {
                    status = lane.status();
                    statusNanos = System.nanoTime();
                }
            }
            lane.handOver();
        }
    }

    JobStatus status() {
        boolean healthy = thread.isAlive() && System.nanoTime() - statusNanos < STUCK_NANOS;
        return status.and(new JobStatus(healthy, healthy, 0L, 0, 0));
    }

    /** Returns whether it has ended by then. */
    boolean joinBy(long deadlineNanos) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
        return !thread.isAlive();
    }
}
