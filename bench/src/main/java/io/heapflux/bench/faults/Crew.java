package io.heapflux.bench.faults;

import static java.util.Objects.requireNonNull;

import io.heapflux.bench.Samples;
import io.heapflux.bench.rig.Sandbox;
import io.heapflux.bench.rig.Wait;
import io.heapflux.bench.rig.Worker;
import io.heapflux.cli.kafka.Connection;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Up to three workers, one of them a static member. Only the campaign's thread calls it. */
final class Crew implements AutoCloseable {
    static final int SEATS = 3;
    static final int STATIC_SEAT = 2;
    static final Duration STOP_LIMIT = Duration.ofSeconds(10);
    private static final long BUSY_WITHIN_MS = 250;
    /** Most workers live for seconds, which the optimising compiler would not repay. */
    private static final String JAVA_OPTIONS = "-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1";

    private final Sandbox sandbox;
    private final Connection kafka;
    private final Findings findings;
    private final List<Object> commonOptions;
    private final Map<Integer, Worker> seats = new TreeMap<>();
    private final Set<Worker> frozen = ConcurrentHashMap.newKeySet();
    private final List<Worker> everyone = new ArrayList<>();
    private final ExecutorService background = Executors.newCachedThreadPool();
    private final List<Future<?>> pending = new ArrayList<>();
    private final List<Double> stopSeconds = new CopyOnWriteArrayList<>();

    Crew(Sandbox sandbox, Connection kafka, List<Object> commonOptions, Findings findings) {
        this.sandbox = sandbox;
        this.kafka = kafka;
        this.findings = findings;
        this.commonOptions = commonOptions;
    }

    void fill(int seat) throws IOException {
        if (!seats.containsKey(seat)) {
            seats.put(seat, start(seat == STATIC_SEAT ? List.of("--member-id", "static") : List.of()));
        }
    }

    private Worker start(List<String> more) throws IOException {
        List<Object> options = new ArrayList<>(commonOptions);
        options.addAll(more);
        Worker worker = new Worker(sandbox, kafka, JAVA_OPTIONS, options);
        everyone.add(worker);
        return worker;
    }

    /** Returns the first of these seats whose worker is taking in and committing new records at this moment. */
    int awaitBusy(List<Integer> candidates) throws Exception {
        long start = System.nanoTime();
        while (System.nanoTime() - start < Wait.PATIENCE.toNanos()) {
            replaceCrashed();
            Map<Integer, Worker.Metrics> before = new LinkedHashMap<>();
            for (int seat : candidates) {
                if (seats.containsKey(seat) && !frozen.contains(at(seat))) {
                    before.put(seat, at(seat).scrape());
                }
            }
            Thread.sleep(BUSY_WITHIN_MS);
            for (Map.Entry<Integer, Worker.Metrics> seat : before.entrySet()) {
                Worker.Metrics now = at(seat.getKey()).scrape();
                if (now.records() > seat.getValue().records()
                        && now.commits() > seat.getValue().commits()) {
                    return seat.getKey();
                }
            }
        }
        for (Map.Entry<Integer, Worker> seat : seats.entrySet()) {
            findings.add("the worker in seat " + seat.getKey() + " "
                    + seat.getValue().describe());
        }
        throw new IllegalStateException("no worker in seats " + candidates + " got to work");
    }

    /** Returns once every worker is awake and has restored, and together they own each partition. */
    void awaitSettled() throws Exception {
        Wait.until("the workers to share the partitions", () -> {
            replaceCrashed();
            List<Worker.Metrics> all = scrapeAwake();
            return all.size() == seats.size()
                    && all.stream().allMatch(each -> each.ready() && each.partitions() > 0)
                    && all.stream().mapToLong(Worker.Metrics::partitions).sum() == Connection.DEFAULT_PARTITIONS;
        });
    }

    /** Returns once no worker is still starting. One that cannot reach Kafka then says so and exits, by design. */
    void awaitStarted() throws Exception {
        Wait.until("the workers to start", () -> {
            replaceCrashed();
            for (Worker worker : seats.values()) {
                if (!worker.hasBegunProcessing()) {
                    return false;
                }
            }
            return true;
        });
    }

    List<Worker.Metrics> scrapeAwake() {
        return seats.values().stream()
                .filter(worker -> !frozen.contains(worker))
                .map(Worker::scrape)
                .toList();
    }

    /** Returns whether a worker's metrics have figures of this service. */
    boolean reportsOn(String service) {
        scrapeAwake();
        return seats.values().stream().anyMatch(worker -> worker.metricsPage().contains("service=\"" + service + "\""));
    }

    void checkMetrics() {
        everyone.stream()
                .flatMap(worker -> worker.metricsFault().stream())
                .distinct()
                .forEach(fault -> findings.add("a worker's /metrics " + fault));
    }

    private void replaceCrashed() throws IOException {
        for (int seat : List.copyOf(seats.keySet())) {
            if (!at(seat).isAlive()) {
                findings.add("unasked, a worker " + vacate(seat).describe());
                fill(seat);
            }
        }
    }

    void kill(int seat) throws InterruptedException, IOException {
        replaceCrashed();
        vacate(seat).kill();
    }

    void terminate(int seat) {
        Worker worker = vacate(seat);
        long start = System.nanoTime();
        worker.terminate();
        pending.add(background.submit(() -> {
            if (!worker.succeedsWithin(STOP_LIMIT)) {
                findings.add("within " + STOP_LIMIT.toSeconds() + " s of SIGTERM, a worker " + worker.describe());
                worker.kill();
            }
            return stopSeconds.add(Wait.secondsSince(start));
        }));
    }

    void freeze(int seat, long millis) throws IOException, InterruptedException {
        Worker worker = at(seat);
        worker.freeze();
        frozen.add(worker);
        pending.add(background.submit(() -> {
            Thread.sleep(millis);
            worker.resume();
            return frozen.remove(worker);
        }));
    }

    /** Ends all workers but one, each as soon as it is awake and can hear the signal. */
    void terminateAllBut(int survivor) throws Exception {
        for (int seat : List.copyOf(seats.keySet())) {
            if (seat != survivor) {
                Wait.until("a worker to serve", () -> {
                    replaceCrashed();
                    return !frozen.contains(at(seat)) && at(seat).isServing();
                });
                terminate(seat);
            }
        }
    }

    void terminateAll() throws Exception {
        terminateAllBut(-1);
        for (Future<?> task : pending) {
            task.get();
        }
    }

    /** Runs one more worker until it has caught up. */
    void drain() throws IOException, InterruptedException {
        Worker worker = start(List.of("--until-caught-up"));
        if (!worker.succeedsWithin(Wait.PATIENCE)) {
            findings.add("the worker with --until-caught-up " + worker.describe());
            worker.kill();
        }
    }

    /** A lower bound: it lacks what each worker did after its last answer. */
    long restores() {
        return everyone.stream()
                .mapToLong(worker -> worker.lastMetrics().restores())
                .sum();
    }

    int workersStarted() {
        return everyone.size();
    }

    Samples stopSeconds() {
        return new Samples(stopSeconds);
    }

    private Worker at(int seat) {
        return requireNonNull(seats.get(seat));
    }

    private Worker vacate(int seat) {
        return requireNonNull(seats.remove(seat));
    }

    @Override
    public void close() {
        background.shutdownNow();
    }
}
