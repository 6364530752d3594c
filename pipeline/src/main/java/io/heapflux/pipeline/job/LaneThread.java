package io.heapflux.pipeline.job;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a lane until it is told to stop, and shows other threads how it stands. */
final class LaneThread {
    private static final Logger LOG = LoggerFactory.getLogger(LaneThread.class);
    private static final long RIVAL_NANOS = Duration.ofSeconds(30).toNanos();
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
        thread.setUncaughtExceptionHandler((lane, error) -> {
            // Without memory the other lanes cannot stop in order, so the program may prefer to end at once.
            Thread.UncaughtExceptionHandler program = Thread.getDefaultUncaughtExceptionHandler();
            if (error instanceof OutOfMemoryError && program != null) {
                program.uncaughtException(lane, error);
            }
            onFailure.accept(error);
        });
    }

    LaneThread start() {
        thread.start();
        return this;
    }

    /**
     * A static member can be fenced with no rival, when its coordinator dies just after giving it a new member id. So it
     * joins again. A real rival does the same, and the one that was fenced first is also the first to be fenced twice.
     */
    private void run(JobSettings settings, Function<TopicSchemas, Lane> lanes, BooleanSupplier stop) {
        long fencedNanos = System.nanoTime() - RIVAL_NANOS;
        while (!stop.getAsBoolean()) {
            try {
                runLane(settings, lanes, stop);
            } catch (JobException e) {
                if (!Failures.isFencedMember(e) || System.nanoTime() - fencedNanos < RIVAL_NANOS) {
                    throw e;
                }
                fencedNanos = System.nanoTime();
                LOG.warn("Kafka knows another member under this --member-id. Joining once more.");
            }
        }
    }

    private void runLane(JobSettings settings, Function<TopicSchemas, Lane> lanes, BooleanSupplier stop) {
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
