package io.heapflux.bench;

import io.heapflux.bench.faults.FaultCampaign;
import io.heapflux.bench.fleet.FleetPart;
import io.heapflux.bench.job.JobBenchmark;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs benchmarks by name. */
public final class Bench {
    private static final int WRONG_USAGE = 2;
    private static final int TARGET_MISSED = 3;

    interface Benchmark {
        void run(Scorecard card) throws Exception;
    }

    private Bench() {}

    public static void main(String[] args) throws Exception {
        Map<String, Benchmark> benchmarks = new LinkedHashMap<>();
        benchmarks.put("engine", EngineBenchmark::run);
        benchmarks.put("job", JobBenchmark::warm);
        benchmarks.put("replay", ReplayBenchmark::run);
        benchmarks.put("readers", ReadersBenchmark::run);
        benchmarks.put("start", StartBenchmark::run);
        benchmarks.put("publish", PublishBenchmark::run);
        benchmarks.put("scaling", ScalingBenchmark::run);
        benchmarks.put("fleet", FleetPart::runAll);
        List<String> names = args.length == 0 ? List.copyOf(benchmarks.keySet()) : List.of(args);
        // These run only when named.
        for (FleetPart part : FleetPart.values()) {
            benchmarks.put(part.label(), part::run);
        }
        benchmarks.put("readers-sizes", ReadersBenchmark::runSizes);
        benchmarks.put("job-cold", JobBenchmark::cold);
        benchmarks.put("job-many-runs", JobBenchmark::manyRuns);
        benchmarks.put("job-unbatched", JobBenchmark::unbatched);
        benchmarks.put("job-stock-store", JobBenchmark::stockStore);
        benchmarks.put("publish-from-memory", PublishBenchmark::runFromMemory);
        benchmarks.put("sidecar", IdleSidecar::measure);
        benchmarks.put("faults", FaultCampaign::runLong);
        benchmarks.put("faults-short", FaultCampaign::runShort);
        if (!benchmarks.keySet().containsAll(names)) {
            System.err.println("usage: bench/run [" + String.join("|", benchmarks.keySet()) + "]...");
            System.exit(WRONG_USAGE);
        }
        boolean met = true;
        for (String name : names) {
            Scorecard card = new Scorecard(name);
            Objects.requireNonNull(benchmarks.get(name)).run(card);
            met &= card.print();
        }
        System.exit(met ? 0 : TARGET_MISSED);
    }
}
