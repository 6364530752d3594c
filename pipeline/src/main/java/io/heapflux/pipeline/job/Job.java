package io.heapflux.pipeline.job;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One worker of the stream job: its lanes, each on a thread. The topics must exist. */
public final class Job {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final Duration STOP_DEADLINE = Duration.ofSeconds(6);
    private static final Duration CLUSTER_CHECK = Duration.ofSeconds(5);
    private static final long WATCH_MS = 10;
    private static final long WATCHES_PER_GROUP_CHECK = 100;

    private final JobSettings settings;
    private final String workerName;
    private final JobCounters counters = new JobCounters();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final List<LaneThread> runLanes = new CopyOnWriteArrayList<>();
    private final List<LaneThread> serviceLanes = new CopyOnWriteArrayList<>();
    private volatile boolean clusterAnswers;

    public Job(JobSettings settings) {
        this.settings = settings;
        this.workerName =
                requireNonNullElse(settings.staticMemberId(), UUID.randomUUID().toString());
    }

    /** Runs until stopped or, if so set, caught up. Throws {@link JobException} if it cannot go on. */
    public void run() throws InterruptedException {
        try (Cluster cluster = new Cluster(settings.kafka())) {
            Layout layout = Layout.read(cluster, settings);
            CatchUp events = settings.untilCaughtUp() ? new CatchUp() : null;
            CatchUp shares = settings.untilCaughtUp() ? new CatchUp() : null;
            try {
                startLanes(cluster, Flow.RUNS, settings.lanes(), layout, events, runLanes);
                startLanes(cluster, Flow.SERVICES, 1, layout, shares, serviceLanes);
                // On threads of their own, since a question to a cluster that is down must not delay a stop.
                startWatch("job-cluster", () -> watchCluster(cluster, layout));
                if (events != null && shares != null) {
                    startWatch("job-catch-up", () -> {
                        awaitCatchUp(cluster, Flow.RUNS, layout, events);
                        awaitCatchUp(cluster, Flow.SERVICES, layout, shares);
                        stop();
                    });
                }
                stopped.await();
            } finally {
                stop();
                joinLanes();
            }
            Throwable error = failure.get();
            if (error != null) {
                throw error instanceof JobException known ? known : new JobException("the job failed: " + error, error);
            }
        }
    }

    /** Makes {@link #run} commit, checkpoint and return. Any thread may call it. */
    public void stop() {
        stopped.countDown();
    }

    public JobCounters counters() {
        return counters;
    }

    /** Any thread may call it. */
    public JobStatus status() {
        boolean running = !runLanes.isEmpty() && !isStopped();
        JobStatus status =
                new JobStatus(failure.get() == null, running && clusterAnswers, clusterAnswers ? 0L : null, 0, 0);
        if (running) {
            for (LaneThread lane : runLanes) {
                status = status.and(lane.status());
            }
            for (LaneThread lane : serviceLanes) {
                JobStatus services = lane.status();
                status = status.and(new JobStatus(services.healthy(), services.ready(), 0L, 0, 0));
            }
        }
        return status;
    }

    private boolean isStopped() {
        return stopped.getCount() == 0;
    }

    private void fail(Throwable error) {
        failure.compareAndSet(null, error);
        stop();
    }

    private String workerId(Flow flow) {
        return settings.group(flow) + "-" + workerName + "-";
    }

    private void startLanes(
            Cluster cluster, Flow flow, int count, Layout layout, @Nullable CatchUp catchUp, List<LaneThread> into) {
        int partitions = layout.input(flow).size();
        StateMemory memory = StateMemory.ofHeap(Runtime.getRuntime().maxMemory(), flow);
        for (int i = 0; i < Math.min(count, partitions); i++) {
            String laneId = workerId(flow) + i;
            Function<TopicSchemas, Lane> lane = schemas -> new Lane(
                    settings,
                    flow,
                    partitions,
                    new KafkaLaneClients(settings, flow, cluster, schemas, laneId),
                    counters,
                    memory,
                    catchUp);
            into.add(new LaneThread(
                            "lane-" + flow.input().suffix() + "-" + i, settings, lane, this::isStopped, this::fail)
                    .start());
        }
    }

    private interface Watch {
        void run() throws InterruptedException;
    }

    private void startWatch(String name, Watch watch) {
        Thread thread = new Thread(
                () -> {
                    try {
                        watch.run();
                    } catch (InterruptedException | RuntimeException e) {
                        if (!isStopped()) {
                            fail(e);
                        }
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }

    private void watchCluster(Cluster cluster, Layout layout) throws InterruptedException {
        clusterAnswers = true;
        while (!stopped.await(CLUSTER_CHECK.toMillis(), MILLISECONDS)) {
            try {
                layout.requireUnchanged(cluster, settings);
                clusterAnswers = true;
            } catch (KafkaException e) {
                if (clusterAnswers && !isStopped()) {
                    LOG.warn("Kafka does not answer, and the job waits for it: {}", e.getMessage());
                }
                clusterAnswers = false;
            }
        }
    }

    private void awaitCatchUp(Cluster cluster, Flow flow, Layout layout, CatchUp catchUp) throws InterruptedException {
        boolean endKnown = false;
        for (long watches = 0; !isStopped(); watches++) {
            try {
                if (!endKnown) {
                    catchUp.endAt(cluster.offsets(layout.input(flow), OffsetSpec.latest()));
                    endKnown = true;
                }
                if (catchUp.isDoneHere()
                        || ((watches + 1) % WATCHES_PER_GROUP_CHECK == 0 && isGroupDone(cluster, flow, catchUp))) {
                    return;
                }
            } catch (KafkaException e) {
                LOG.debug("The group's progress is not known yet.", e);
            }
            MILLISECONDS.sleep(WATCH_MS);
        }
    }

    private boolean isGroupDone(Cluster cluster, Flow flow, CatchUp catchUp) {
        String group = settings.group(flow);
        return catchUp.isDone(cluster.partitionsOfOthers(group, workerId(flow)), cluster.committedOffsets(group));
    }

    private void joinLanes() throws InterruptedException {
        long deadline = System.nanoTime() + STOP_DEADLINE.toNanos();
        for (LaneThread lane :
                Stream.concat(runLanes.stream(), serviceLanes.stream()).toList()) {
            if (!lane.joinBy(deadline)) {
                LOG.warn(
                        "A lane did not stop in time. Its partitions' next owner will redo what it had not committed.");
            }
        }
    }
}
