package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.ServiceWindow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One service's windows of the last minutes by the wall clock. A window is placed at its own time, so an old one is
 * never recent, however lately it was written. One that counts uptime or lies in the future is placed at its writing.
 */
public final class RecentWindows {
    public static final long SPAN_MS = 15 * 60_000;

    /** Only fast-forwarded runs, or runs on several clocks, have more windows than the span. */
    private static final long CAPACITY = 2 * SPAN_MS / Timeline.WINDOW_MS;

    private record Placed(long atMs, long startMs, long revision, Point point) {}

    private static final Comparator<Placed> BY_PLACE =
            Comparator.comparingLong(Placed::atMs).thenComparingLong(Placed::startMs);

    private final Map<Long, Placed> byStart = new HashMap<>();
    private Placed latest;
    private long writtenMs;

    RecentWindows(ServiceWindow first, long writtenMs) {
        this.writtenMs = writtenMs;
        latest = place(first, writtenMs);
        byStart.put(latest.startMs, latest);
    }

    void add(ServiceWindow window, long atMs) {
        writtenMs = Math.max(writtenMs, atMs);
        Placed known = byStart.get(window.getStartMs());
        if (known == null || known.revision < window.getRevision()) {
            Placed placed = place(window, atMs);
            byStart.put(placed.startMs, placed);
            latest = BY_PLACE.compare(placed, latest) > 0 ? placed : latest;
            if (byStart.size() > CAPACITY) {
                byStart.remove(Collections.min(byStart.values(), BY_PLACE).startMs);
            }
        }
    }

    private static Placed place(ServiceWindow window, long writtenMs) {
        long startMs = window.getStartMs();
        long atMs = Range.isDate(startMs) ? Math.min(startMs, writtenMs) : writtenMs;
        return new Placed(atMs, startMs, window.getRevision(), new Point(window));
    }

    /** Forgets what is no longer recent, and returns whether nothing was even written within the span. */
    boolean expire(long nowMs) {
        byStart.values().removeIf(window -> window.atMs < nowMs - SPAN_MS);
        return writtenMs < nowMs - SPAN_MS;
    }

    boolean isEmpty() {
        return byStart.isEmpty();
    }

    /** Returns where its latest window is placed. */
    long latestAtMs() {
        return latest.atMs;
    }

    /** Returns the end of its latest window, by the service's own clock. */
    public long endMs() {
        return latest.startMs + Timeline.WINDOW_MS;
    }

    /** Returns the percentiles, and each window's place in the span (per mille) and longest pause. */
    @Nullable
    Json digest(long nowMs) {
        if (isEmpty()) {
            return null;
        }
        Point all = new Point();
        List<List<Number>> longest = new ArrayList<>();
        for (Placed window : byStart.values().stream().sorted(BY_PLACE).toList()) {
            all.absorb(window.point);
            Number pauseMs = Timeline.brief(window.point.get(Point.Column.pauseMax));
            if (pauseMs != null) {
                longest.add(List.of((Math.min(window.atMs - nowMs, 0) + SPAN_MS) * 1000 / SPAN_MS, pauseMs));
            }
        }
        return new Json()
                .put("p50Ms", all.pausePercentileMs(50))
                .put("p99Ms", all.pausePercentileMs(99))
                .put("maxMs", all.get(Point.Column.pauseMax))
                .put("longest", longest);
    }
}
