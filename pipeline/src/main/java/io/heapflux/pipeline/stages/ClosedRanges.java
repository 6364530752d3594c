package io.heapflux.pipeline.stages;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.stats.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The windows of one service that take no more shares. Ranges, not a watermark, so that one wrong clock closes only its own. */
final class ClosedRanges {
    /** Past this many the two oldest become one, with the windows between them. */
    private static final int MAX_RANGES = 64;

    private final TreeMap<Long, Long> endByStart = new TreeMap<>();

    ClosedRanges(List<Long> bounds) {
        for (int i = 0; i < bounds.size(); i += 2) {
            endByStart.put(bounds.get(i), bounds.get(i + 1));
        }
    }

    boolean contains(long startMs) {
        Map.Entry<Long, Long> range = endByStart.floorEntry(startMs);
        return range != null && startMs < range.getValue();
    }

    void add(long startMs) {
        if (contains(startMs)) {
            return;
        }
        long endMs = startMs + Windows.LENGTH_MS;
        Map.Entry<Long, Long> before = endByStart.floorEntry(startMs);
        Long endOfNext = endByStart.remove(endMs);
        endByStart.put(
                before != null && before.getValue() == startMs ? before.getKey() : startMs,
                requireNonNullElse(endOfNext, endMs));
        if (endByStart.size() > MAX_RANGES) {
            long oldestStart = endByStart.pollFirstEntry().getKey();
            endByStart.put(oldestStart, endByStart.pollFirstEntry().getValue());
        }
    }

    long endMs() {
        return endByStart.lastEntry().getValue();
    }

    List<Long> toBounds() {
        List<Long> bounds = new ArrayList<>();
        endByStart.forEach((start, end) -> bounds.addAll(List.of(start, end)));
        return bounds;
    }
}
