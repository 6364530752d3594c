package io.heapflux.pipeline.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heapflux.schemas.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One worker of the stream job: its lanes, each on a thread. The topics must exist. */
public final class Job {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final Duration STOP_DEADLINE = Duration.ofSeconds(8);
    private static final long WATCH_MS = 20;
    private static final long WATCHES_PER_GROUP_CHECK = 50;

    private final JobSettings settings;
    private final String workerId;
    private final JobCounters counters = new JobCounters();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    public Job(JobSettings settings) {
        this.settings = settings;
        this.workerId = settings.group() + "-" + UUID.randomUUID();
    }

    /** Runs until stopped or, if so set, caught up. Throws {@link JobException} if it cannot go on. */
    public void run() throws InterruptedException {
        try (Cluster cluster = new Cluster(settings.kafka())) {
            List<TopicPartition> input = cluster.partitionsOf(settings.topic(Topic.EVENTS));
            requireStatePartitions(cluster, input.size());
            CatchUp catchUp =
                    settings.untilCaughtUp() ? new CatchUp(cluster.offsets(input, OffsetSpec.latest())) : null;
            List<Thread> lanes = new ArrayList<>();
            for (int i = 0; i < Math.min(settings.lanes(), input.size()); i++) {
                LaneClients clients = new KafkaLaneClients(settings, cluster, workerId + "-" + i);
                Thread lane = new Thread(() -> runLane(clients, input.size(), catchUp), "lane-" + i);
                lane.setDaemon(true);
                lane.setUncaughtExceptionHandler((thread, error) -> {
                    failure.compareAndSet(null, error);
                    stop();
                });
                lane.start();
                lanes.add(lane);
            }
            try {
                awaitStop(cluster, catchUp);
            } finally {
                stop();
                join(lanes);
            }
        }
        Throwable error = failure.get();
        if (error != null) {
            throw error instanceof JobException known ? known : new JobException("a lane failed: " + error, error);
        }
    }

    /** Makes {@link #run} commit, checkpoint and return. Any thread may call it. */
    public void stop() {
        stopped.countDown();
    }

    public JobCounters counters() {
        return counters;
    }

    private void requireStatePartitions(Cluster cluster, int inputPartitions) {
        String state = settings.topic(Topic.STATE);
        int statePartitions = cluster.partitionsOf(state).size();
        if (statePartitions != inputPartitions) {
            throw new JobException(
                    settings.topic(Topic.EVENTS) + " has " + inputPartitions + " partitions and " + state + " has "
                            + statePartitions + ". They must be equal and never change, since a run's state lives in"
                            + " the partition that its id hashes to. To change the count, start under another --prefix",
                    null);
        }
    }

    private void runLane(LaneClients clients, int partitions, @Nullable CatchUp catchUp) {
        try (Lane lane = new Lane(settings, partitions, clients, counters, catchUp)) {
            while (stopped.getCount() > 0) {
                lane.step();
            }
            lane.handOver();
        }
    }

    private void awaitStop(Cluster cluster, @Nullable CatchUp catchUp) throws InterruptedException {
        if (catchUp == null) {
            stopped.await();
            return;
        }
        for (long watches = 1; !stopped.await(WATCH_MS, MILLISECONDS); watches++) {
            if (catchUp.isDoneHere() || (watches % WATCHES_PER_GROUP_CHECK == 0 && isGroupDone(cluster, catchUp))) {
                return;
            }
        }
    }

    private boolean isGroupDone(Cluster cluster, CatchUp catchUp) {
        try {
            return catchUp.isDone(
                    cluster.partitionsOfOthers(settings.group(), workerId), cluster.committedOffsets(settings.group()));
        } catch (KafkaException e) {
            LOG.debug("The group's progress is not known yet.", e);
            return false;
        }
    }

    private static void join(List<Thread> lanes) throws InterruptedException {
        long deadline = System.nanoTime() + STOP_DEADLINE.toNanos();
        for (Thread lane : lanes) {
            NANOSECONDS.timedJoin(lane, deadline - System.nanoTime());
            if (lane.isAlive()) {
                LOG.warn(
                        "{} did not stop in time. Its next owner will redo what it had not committed.", lane.getName());
            }
        }
    }
}
