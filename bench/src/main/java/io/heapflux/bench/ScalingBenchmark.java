package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.bench.rig.Wait;
import java.io.IOException;
import java.util.List;

/** How the time of each command and request grows with its input. Each answer must show that all of it was read. */
final class ScalingBenchmark {
    private static final int RUNS = 500;
    private static final long LOG_BYTES = 10_000_000;
    private static final int COMMAND_ROUNDS = 2;
    private static final int REQUEST_ROUNDS = 5;

    /** Long enough for the dashboard to look for new records, as it does at each update of a page. */
    private static final long BETWEEN_UPDATES_MS = 550;

    private ScalingBenchmark() {}

    static void run(Scorecard card) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            ScaledFleet usual = new ScaledFleet(broker, RUNS, G1Log.ofSize(LOG_BYTES));
            ScaledFleet large = new ScaledFleet(broker, Growth.FACTOR * RUNS, G1Log.ofSize(Growth.FACTOR * LOG_BYTES));
            FleetEvents source = new FleetEvents(ScaledFleet.EVENTS_PER_RUN);
            usual.publish(source);
            large.publish(source);
            commands(new Growth<>(card, List.of(usual, large)));
            System.err.println("running the job...");
            try (ServingWorker first = caughtUpWorker(usual);
                    ServingWorker second = caughtUpWorker(large)) {
                requests(new Growth<>(card, List.of(first, second)));
            }
        }
    }

    private static void commands(Growth<ScaledFleet> growth) throws Exception {
        growth.measure(
                "record",
                "record, 100,000 events",
                COMMAND_ROUNDS,
                (fleet, round) -> require(
                        Commands.output(fleet.command("record", "--force", "--out", fleet.recording)
                                .redirectErrorStream(true)),
                        "wrote " + fleet.events() + " events"));
        growth.measure("tail", "tail, 100,000 events", COMMAND_ROUNDS, (fleet, round) -> tail(fleet));
        growth.measure(
                "compareLog",
                "compare, two 10 MB logs",
                COMMAND_ROUNDS,
                (fleet, round) -> require(heapflux("compare", fleet.log, fleet.log, "--format=json"), "\"runs\":1"));
        growth.measure(
                "compareRuns",
                "compare, two event logs of 500 runs",
                COMMAND_ROUNDS,
                (fleet, round) -> require(
                        heapflux("compare", fleet.recording, fleet.recording, "--format=json"),
                        "\"runs\":" + fleet.runs));
        growth.measure(
                "reportLog",
                "HTML report, 10 MB log",
                COMMAND_ROUNDS,
                (fleet, round) -> require(heapflux("replay", fleet.log, "--format=html"), "\"runCount\":1"));
        growth.measure(
                "reportRuns",
                "HTML report, event log of 500 runs",
                COMMAND_ROUNDS,
                (fleet, round) ->
                        require(heapflux("replay", fleet.recording, "--format=html"), "\"runCount\":" + fleet.runs));
    }

    private static String heapflux(Object... words) throws IOException, InterruptedException {
        return Commands.output(Commands.heapflux("", words));
    }

    private static void tail(ScaledFleet fleet) throws IOException, InterruptedException {
        ProcessBuilder tail = fleet.command("tail", "events", "--from-beginning", "--until-end");
        List<Process> pipe = ProcessBuilder.startPipeline(List.of(tail, new ProcessBuilder("wc", "-l")));
        String lines = String.valueOf(pipe.get(1).inputReader(UTF_8).readLine()).strip();
        if (pipe.get(0).waitFor() != 0 || !lines.equals(Integer.toString(fleet.events()))) {
            throw new IllegalStateException("tail printed " + lines + " of " + fleet.events() + " events");
        }
    }

    private static ServingWorker caughtUpWorker(ScaledFleet fleet) throws Exception {
        Commands.output(fleet.command("run", "--until-caught-up"));
        ServingWorker worker = new ServingWorker(fleet);
        Wait.until("/metrics to count every collection", () -> countsAll(worker));
        return worker;
    }

    private static boolean countsAll(ServingWorker worker) throws IOException {
        double collections = worker.get("/metrics")
                .lines()
                .filter(line -> line.startsWith("heapflux_gc_collections_total{"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
        return Math.round(collections) == worker.fleet.collections();
    }

    private static void requests(Growth<ServingWorker> growth) throws Exception {
        growth.measure(
                "metrics",
                "/metrics, 50 services",
                4 * REQUEST_ROUNDS,
                (worker, round) -> require(worker.get("/metrics"), "heapflux_gc_collections_total{"));
        Growth.Task<ServingWorker> fleet =
                (worker, round) -> view(worker, "fleet", "\"runCount\":" + worker.fleet.runs);
        growth.measure("fleetFirst", "fleet, 500 runs: until all is read, once", 1, fleet);
        growth.measure("fleet", "fleet: an update", REQUEST_ROUNDS, BETWEEN_UPDATES_MS, fleet);
        growth.measure(
                "search",
                "fleet: a search for an instance",
                REQUEST_ROUNDS,
                (worker, round) -> view(worker, "fleet?q=pod-499", "\"instance\":\"pod-499\""));
        openAndUpdate(
                growth,
                "service",
                (worker, round) -> view(
                        worker,
                        "service?last=900000&name=" + ScaledFleet.service(round),
                        "\"runCount\":" + ScaledFleet.RUNS_PER_SERVICE,
                        "\"pauseMax\":["));
        openAndUpdate(
                growth,
                "run",
                (worker, round) -> view(
                        worker,
                        "run?id=" + worker.fleet.runIds.get(round),
                        "\"instance\":\"pod-" + round + "\"",
                        "\"pauseMax\":["));
        long nowMs = System.currentTimeMillis();
        openAndUpdate(
                growth,
                "incidents",
                (worker, round) -> view(worker, "incidents?from=0&to=" + (nowMs + round), "\"rule\":\"long-gc\""));
    }

    /** Each round opens another service, run or range, so only the second measurement finds it read. */
    private static void openAndUpdate(Growth<ServingWorker> growth, String view, Growth.Task<ServingWorker> task)
            throws Exception {
        growth.measure(view + "First", view + ": until all is read", REQUEST_ROUNDS, task);
        growth.measure(view, view + ": an update", REQUEST_ROUNDS, BETWEEN_UPDATES_MS, task);
    }

    private static void view(ServingWorker worker, String request, String... expected) throws IOException {
        String answer;
        do {
            answer = worker.get("/api/" + request);
            require(answer, "\"problem\":null", "\"cutShort\":[]");
        } while (answer.contains("\"loading\":true"));
        require(answer, expected);
    }

    private static void require(String answer, String... expected) {
        for (String part : expected) {
            if (!answer.contains(part)) {
                throw new IllegalStateException(
                        "an answer lacks " + part + ": " + answer.substring(0, Math.min(answer.length(), 500)));
            }
        }
    }
}
