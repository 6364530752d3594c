package io.heapflux.readers;

import io.heapflux.readers.Overlaps.Landmark;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.RunStart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the first bytes of a part tell about its place among the others. */
record Beginning(
        Position position,
        List<Landmark> landmarks,
        @Nullable String runtime,
        @Nullable String collector,
        long heapBytes) {
    static final Beginning UNKNOWN = new Beginning(Position.UNKNOWN, List.of(), null, null, Position.NONE);

    /** The first may be cut at its front. */
    private static final int LANDMARKS = 2;

    /** Returns whether the part may end before a landmark that a longer copy of it has. */
    boolean isShort() {
        return landmarks.size() < LANDMARKS && !position.isUnknown();
    }

    boolean mayBeStubOf(Beginning other) {
        return !landmarks.containsAll(other.landmarks)
                && position.wallNs() == other.position.wallNs()
                && position.uptimeNs() == other.position.uptimeNs();
    }

    /** Leaves the part unread. */
    static Beginning of(Source part) {
        Map<Long, Landmark> lines = new HashMap<>();
        List<Event> events = new ArrayList<>();
        TextLog probe = TextLog.probe(part.name(), events::add).keeping(line -> {
            if (events.size() <= LANDMARKS && line.isTerminated() && !part.isPipe()) {
                lines.put(line.number(), Landmark.of(line));
            }
            return true;
        });
        Position position = probe.readFirstPosition(part);
        probe.finish();
        List<Landmark> landmarks = events.stream()
                .map(Event::getOrigin)
                .filter(Objects::nonNull)
                .map(Origin::getLine)
                .map(lines::get)
                .filter(Objects::nonNull)
                .distinct()
                .limit(LANDMARKS)
                .toList();
        RunStart start = events.isEmpty() ? null : events.get(0).getStart();
        if (start == null) {
            return new Beginning(position, landmarks, null, null, Position.NONE);
        }
        long heapBytes = events.stream()
                .mapToLong(Trail::committedBytes)
                .filter(bytes -> bytes != Position.NONE)
                .findFirst()
                .orElse(Position.NONE);
        return new Beginning(position, landmarks, events.get(0).getRuntime(), start.getCollector(), heapBytes);
    }
}
