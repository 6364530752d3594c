package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.stats.SparseHistogram;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The latest revision of a service's windows within a range. Past its capacity, the oldest give way. */
public final class ServiceHistory implements Sink<ServiceWindow> {
    private static final long CAPACITY = 24 * 3_600_000 / Timeline.WINDOW_MS + 1;
    private static final long COUNT_RATE_SPAN_MS = 5 * 60_000;
    /** How much later than a window's successors a revision of it is still looked for. */
    private static final long REVISED_WITHIN_MS = 10 * 60_000;

    private record Revision(long number, Point point, CountRate countRate) {}

    private final NavigableMap<Long, Revision> windows = new TreeMap<>();
    private final Range range;
    private boolean reachedEnd;

    public ServiceHistory(Range range) {
        this.range = range;
    }

    @Override
    public void add(ServiceWindow window, long offset, long writtenMs) {
        reachedEnd |= window.getStartMs() > range.toMs() + REVISED_WITHIN_MS;
        Revision known = windows.get(window.getStartMs());
        if (range.overlaps(window.getStartMs(), window.getEndMs())
                && (known == null || known.number < window.getRevision())) {
            windows.put(
                    window.getStartMs(), new Revision(window.getRevision(), new Point(window), window.getCountRate()));
            if (windows.size() > CAPACITY) {
                windows.pollFirstEntry();
            }
        }
    }

    @Override
    public boolean wantsLater() {
        return !reachedEnd;
    }

    private NavigableMap<Long, Revision> latest(long spanMs) {
        return windows.isEmpty() ? windows : windows.tailMap(windows.lastKey() - spanMs, false);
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
