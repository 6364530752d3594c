package io.heapflux.bench.faults;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.ServiceWindow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A service window's figures, worked out here without the job's own merging code. Times are whole nanoseconds. */
record ServiceFigures(
        String id,
        int contributors,
        long collections,
        long fullCollections,
        long blockingCollections,
        long longGcs,
        Pauses pauses,
        Map<Long, Long> pauseHistogram,
        Map<Long, Long> runsByCollections) {

    record Pauses(long count, long totalNs, long minNs, long maxNs) {
        static Pauses of(@Nullable Durations pauses) {
            return pauses == null || pauses.getCount() == 0
                    ? new Pauses(0, 0, Long.MAX_VALUE, 0)
                    : new Pauses(
                            pauses.getCount(),
                            nanos(pauses.getTotalMs()),
                            nanos(pauses.getMinMs()),
                            nanos(pauses.getMaxMs()));
        }

        Pauses plus(Pauses other) {
            return new Pauses(
                    count + other.count,
                    totalNs + other.totalNs,
                    Math.min(minNs, other.minNs),
                    Math.max(maxNs, other.maxNs));
        }
    }

    /** Adds the final windows of the well-behaved live runs to their services' windows, which are kept by id. */
    static void addTo(Map<String, ServiceFigures> services, List<RunWindow> windows) {
        windows.stream()
                .filter(window -> !window.getProvisional()
                        && window.getEvents() > 0
                        && !Objects.equals(window.getImported(), true)
                        && Role.of(window.getService()).isWellBehaved())
                .map(ServiceFigures::of)
                .forEach(run -> services.merge(run.id(), run, ServiceFigures::plus));
    }

    private static ServiceFigures of(RunWindow run) {
        return new ServiceFigures(
                id(run.getService(), run.getStartMs()),
                1,
                run.getCollections(),
                run.getFullCollections(),
                run.getBlockingCollections(),
                run.getLongGcs(),
                Pauses.of(run.getPauses()),
                histogram(run.getPauseHistogramNs()),
                run.getComplete() ? Map.of(run.getCollections(), 1L) : Map.of());
    }

    private ServiceFigures plus(ServiceFigures other) {
        return new ServiceFigures(
                id,
                contributors + other.contributors,
                collections + other.collections,
                fullCollections + other.fullCollections,
                blockingCollections + other.blockingCollections,
                longGcs + other.longGcs,
                pauses.plus(other.pauses),
                sum(pauseHistogram, other.pauseHistogram),
                sum(runsByCollections, other.runsByCollections));
    }

    /** Also requires that each window's revisions rise, which a repeated record would break. */
    static List<ServiceFigures> lastRevisions(List<ServiceWindow> windows, Findings findings) {
        Map<String, ServiceWindow> last = new HashMap<>();
        long notRising = 0;
        for (ServiceWindow window : windows) {
            ServiceWindow before = last.put(id(window.getService(), window.getStartMs()), window);
            notRising += before != null && before.getRevision() >= window.getRevision() ? 1 : 0;
        }
        if (notRising > 0) {
            findings.add("service windows: " + notRising + " have a revision no higher than the one before");
        }
        return last.values().stream()
                .filter(window -> Role.of(window.getService()).isWellBehaved())
                .map(ServiceFigures::of)
                .toList();
    }

    private static ServiceFigures of(ServiceWindow window) {
        return new ServiceFigures(
                id(window.getService(), window.getStartMs()),
                window.getContributors(),
                window.getCollections(),
                window.getFullCollections(),
                window.getBlockingCollections(),
                window.getLongGcs(),
                Pauses.of(window.getPauses()),
                histogram(window.getPauseHistogramNs()),
                histogram(window.getCountRate().getAll()));
    }

    private static String id(String service, long startMs) {
        return service + " at " + startMs;
    }

    private static long nanos(@Nullable Double millis) {
        return Math.round(requireNonNull(millis) * 1e6);
    }

    private static Map<Long, Long> histogram(List<Bucket> buckets) {
        return buckets.stream().collect(Collectors.toMap(Bucket::getValue, Bucket::getCount, Long::sum, TreeMap::new));
    }

    private static Map<Long, Long> sum(Map<Long, Long> one, Map<Long, Long> other) {
        Map<Long, Long> sum = new TreeMap<>(one);
        other.forEach((value, count) -> sum.merge(value, count, Long::sum));
        return sum;
    }
}
