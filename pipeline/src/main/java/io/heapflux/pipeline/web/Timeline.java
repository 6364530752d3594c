package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.RunWindow;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Windows, given in any order, as a bounded number of points. A point spans more windows as more arrive. */
final class Timeline {
    static final int MAX_POINTS = 720;
    static final long WINDOW_MS = 10_000;

    private static final MathContext CHART_PRECISION = new MathContext(5);

    private NavigableMap<Long, Point> points = new TreeMap<>();
    private int capacity;
    private long stepMs = WINDOW_MS;
    /** Kept apart, since a later record replaces it. */
    private @Nullable RunWindow open;

    private long finalUntilMs = Long.MIN_VALUE;

    Timeline(int capacity) {
        this.capacity = capacity;
    }

    void add(RunWindow window) {
        if (!window.getProvisional()) {
            finalUntilMs = Math.max(finalUntilMs, window.getEndMs());
            add(window.getStartMs(), new Point(window));
            if (window.getWindowCount() > 1) {
                add(window.getEndMs() - WINDOW_MS, new Point(window));
            }
        } else if (open == null || supersedes(window, open)) {
            open = window;
        }
    }

    static boolean supersedes(RunWindow window, RunWindow other) {
        return window.getStartMs() != other.getStartMs()
                ? window.getStartMs() > other.getStartMs()
                : other.getProvisional() && window.getEvents() >= other.getEvents();
    }

    void add(long startMs, Point point) {
        points.computeIfAbsent(slot(startMs), unused -> new Point()).absorb(point);
        shrinkTo(capacity);
    }

    void shrinkTo(int newCapacity) {
        capacity = newCapacity;
        while (points.size() > capacity) {
            stepMs *= 2;
            NavigableMap<Long, Point> wider = new TreeMap<>();
            points.forEach((startMs, point) -> wider.merge(slot(startMs), point, Point::absorb));
            points = wider;
        }
    }

    private long slot(long timeMs) {
        return Math.floorDiv(timeMs, stepMs) * stepMs;
    }

    /** Returns an array for each column that has any value. */
    Json toJson() {
        NavigableMap<Long, Point> shown = new TreeMap<>(points);
        if (open != null && open.getStartMs() >= finalUntilMs) {
            shown.merge(slot(open.getStartMs()), new Point(open), (closed, latest) -> latest.absorb(closed));
        }
        Json json = new Json().put("stepMs", stepMs).put("startMs", List.copyOf(shown.keySet()));
        for (Point.Column column : Point.Column.values()) {
            putColumn(json, column.name(), shown.values(), point -> point.get(column));
        }
        putColumn(json, "pauseP50", shown.values(), point -> point.pausePercentileMs(50));
        putColumn(json, "pauseP99", shown.values(), point -> point.pausePercentileMs(99));
        return json;
    }

    private static void putColumn(
            Json json, String name, Collection<Point> points, Function<Point, @Nullable Double> reading) {
        List<@Nullable Number> values = new ArrayList<>();
        points.forEach(point -> values.add(brief(reading.apply(point))));
        if (values.stream().anyMatch(Objects::nonNull)) {
            json.put(name, values);
        }
    }

    /** Leaves out digits that no chart shows. */
    static @Nullable Number brief(@Nullable Double value) {
        if (value == null || Double.isNaN(value)) {
            return null;
        }
        if (value == Math.rint(value) || value >= 1e5) {
            return Math.round(value);
        }
        return BigDecimal.valueOf(value).round(CHART_PRECISION).doubleValue();
    }
}
