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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A service window's figures, worked out here without the job's own merging code. Times are whole nanoseconds. */
record ServiceFigures(
        String id,
        int contributors,
        long collections,
        long fullCollections,
        long blockingCollections,
        long longGcs,
        List<Long> pauseCountTotalMinMax,
        Map<Long, Long> pauseHistogram,
        Map<Long, Long> runsByCollections) {

    /** Takes the windows of a replay, where each appears once. */
    static List<ServiceFigures> merge(List<RunWindow> windows) {
        return windows.stream()
                .filter(window -> window.getEvents() > 0 && !Objects.equals(window.getImported(), true))
                .collect(Collectors.groupingBy(window -> id(window.getService(), window.getStartMs())))
                .entrySet()
                .stream()
                .map(service -> merge(service.getKey(), service.getValue()))
                .toList();
    }

    private static ServiceFigures merge(String id, List<RunWindow> runs) {
        return new ServiceFigures(
                id,
                runs.size(),
                runs.stream().mapToLong(RunWindow::getCollections).sum(),
                runs.stream().mapToLong(RunWindow::getFullCollections).sum(),
                runs.stream().mapToLong(RunWindow::getBlockingCollections).sum(),
                runs.stream().mapToLong(RunWindow::getLongGcs).sum(),
                pauses(runs.stream().map(RunWindow::getPauses)),
                histogram(runs.stream().flatMap(run -> run.getPauseHistogramNs().stream())),
                histogram(
                        runs.stream().filter(RunWindow::getComplete).map(run -> new Bucket(run.getCollections(), 1L))));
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
        return last.values().stream().map(ServiceFigures::of).toList();
    }

    private static ServiceFigures of(ServiceWindow window) {
        return new ServiceFigures(
                id(window.getService(), window.getStartMs()),
                window.getContributors(),
                window.getCollections(),
                window.getFullCollections(),
                window.getBlockingCollections(),
                window.getLongGcs(),
                pauses(Stream.ofNullable(window.getPauses())),
                histogram(window.getPauseHistogramNs().stream()),
                histogram(window.getCountRate().getAll().stream()));
    }

    private static String id(String service, long startMs) {
        return service + " at " + startMs;
    }

    private static List<Long> pauses(Stream<Durations> each) {
        List<Durations> all =
                each.filter(pauses -> pauses != null && pauses.getCount() > 0).toList();
        return List.of(
                all.stream().mapToLong(Durations::getCount).sum(),
                all.stream().mapToLong(pauses -> nanos(pauses.getTotalMs())).sum(),
                all.stream().mapToLong(pauses -> nanos(pauses.getMinMs())).min().orElse(0),
                all.stream().mapToLong(pauses -> nanos(pauses.getMaxMs())).max().orElse(0));
    }

    private static long nanos(@Nullable Double millis) {
        return Math.round(requireNonNull(millis) * 1e6);
    }

    private static Map<Long, Long> histogram(Stream<Bucket> buckets) {
        return buckets.collect(Collectors.toMap(Bucket::getValue, Bucket::getCount, Long::sum, TreeMap::new));
    }
}
