package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.stats.SparseHistogram;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The latest revision of a service's windows within a range. Past its capacity, the oldest give way. */
public final class ServiceHistory implements Sink<ServiceWindow> {
    public static final long MAX_SPAN_MS = 24 * 3_600_000;

    private static final long COUNT_RATE_SPAN_MS = 5 * 60_000;
    /** How much later than a window's successors a revision of it is still looked for. */
    private static final long REVISED_WITHIN_MS = 10 * 60_000;

    private record Revision(long number, Point point, CountRate countRate) {}

    private final NavigableMap<Long, Revision> windows = new TreeMap<>();
    private final Range range;
    private final long capacity;
    private long writtenMs;
    private boolean reachedEnd;

    public ServiceHistory(Range range, long spanMs) {
        this.range = range;
        capacity = spanMs / Timeline.WINDOW_MS + 1;
    }

    @Override
    public void add(ServiceWindow window, long offset, long atMs) {
        reachedEnd |= window.getStartMs() > range.toMs() + REVISED_WITHIN_MS;
        Revision known = windows.get(window.getStartMs());
        if (range.overlaps(window.getStartMs(), window.getEndMs())
                && (known == null || known.number < window.getRevision())) {
            windows.put(
                    window.getStartMs(), new Revision(window.getRevision(), new Point(window), window.getCountRate()));
            writtenMs = Math.max(writtenMs, atMs);
            if (windows.size() > capacity) {
                windows.pollFirstEntry();
            }
        }
    }

    @Override
    public boolean wantsLater() {
        return !reachedEnd;
    }

    long writtenMs() {
        return writtenMs;
    }

    /** Returns the end of its latest window. */
    public @Nullable Long endMs() {
        return windows.isEmpty() ? null : windows.lastKey() + Timeline.WINDOW_MS;
    }

    private NavigableMap<Long, Revision> latest(long spanMs) {
        return windows.isEmpty() ? windows : windows.tailMap(windows.lastKey() - spanMs, false);
    }

    /** Returns the percentiles of its latest span, and each window's place in it (per mille) and longest pause. */
    Json digest(long spanMs) {
        Point all = new Point();
        List<List<Number>> longest = new ArrayList<>();
        latest(spanMs).forEach((startMs, window) -> {
            all.absorb(window.point);
            Number pauseMs = Timeline.brief(window.point.get(Point.Column.pauseMax));
            if (pauseMs != null) {
                longest.add(List.of((startMs - windows.lastKey() + spanMs) * 1000 / spanMs, pauseMs));
            }
        });
        return new Json()
                .put("p50Ms", all.pausePercentileMs(50))
                .put("p99Ms", all.pausePercentileMs(99))
                .put("maxMs", all.get(Point.Column.pauseMax))
                .put("longest", longest);
    }

    public Json toJson() {
        Timeline timeline = new Timeline(Timeline.MAX_POINTS);
        windows.forEach((startMs, window) -> timeline.add(startMs, window.point));
        SparseHistogram all = new SparseHistogram();
        SparseHistogram blocking = new SparseHistogram();
        // The latest window still lacks runs, and would add counts that are too low.
        latest(COUNT_RATE_SPAN_MS + Timeline.WINDOW_MS).forEach((startMs, window) -> {
            if (startMs < windows.lastKey()) {
                window.countRate.getAll().forEach(bucket -> all.add(bucket.getValue(), bucket.getCount()));
                window.countRate.getBlocking().forEach(bucket -> blocking.add(bucket.getValue(), bucket.getCount()));
            }
        });
        return new Json()
                .put("timeline", timeline.toJson())
                .put("countRate", new CountRate(COUNT_RATE_SPAN_MS, all.toBuckets(), blocking.toBuckets(), 0L));
    }
}
