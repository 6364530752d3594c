package io.heapflux.readers.jfr;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import jdk.jfr.EventType;
import org.jspecify.annotations.Nullable;

/**
 * Which of the {@link GcEvents} a recording took. Its metadata lists every type that the JVM has, so the only proofs
 * are an event of the type, and the settings, which a recording holds if {@code jdk.ActiveSetting} was on.
 */
final class Recorded {
    /** More than one cycle has, so they cannot all be of a GC that is still under way. */
    private static final int MANY_PAUSES = 12;

    private static final int MAX_SWITCHES = 1024;
    private static final Pattern ABOVE_ZERO = Pattern.compile("[1-9]|infinity");

    private final boolean allEnabled;
    private final Map<Long, String> namesById = new HashMap<>();
    private final Map<String, Long> mostInAChunk = new HashMap<>();
    private final Set<String> enabled = new HashSet<>();
    private final Set<String> disabled = new HashSet<>();
    private final Set<String> withThreshold = new HashSet<>();
    private final NavigableMap<Long, Boolean> stallSwitches = new TreeMap<>();

    private @Nullable LaterChunks unsearched;
    private boolean searched;

    /** @param allEnabled heapflux started the recording itself */
    Recorded(boolean allEnabled) {
        this.allEnabled = allEnabled;
    }

    /** Takes where to look for a first stall, if nothing else shows that they were recorded. */
    void setLaterChunks(@Nullable LaterChunks later) {
        unsearched = searched ? null : later;
    }

    void declare(List<EventType> types) {
        namesById.clear();
        for (EventType type : types) {
            if (GcEvents.names().contains(EventNames.of(type))) {
                namesById.put(type.getId(), EventNames.of(type));
            }
        }
    }

    /** Takes the number of a chunk's events, before they are read. */
    void count(String type, long events) {
        mostInAChunk.merge(type, events, Math::max);
    }

    void set(long typeId, String setting, String value, long timeNs) {
        String type = namesById.get(typeId);
        if (type == null || allEnabled) {
            return;
        }
        if (setting.equals("enabled")) {
            boolean on = value.equals("true");
            (on ? enabled : disabled).add(type);
            if (type.equals(GcEvents.STALL)) {
                stallSwitches.put(timeNs, on);
                if (stallSwitches.size() > MAX_SWITCHES) {
                    stallSwitches.pollFirstEntry();
                }
            }
        } else if (setting.equals("threshold") && ABOVE_ZERO.matcher(value).find()) {
            withThreshold.add(type);
        }
    }

    boolean existsInJvm(String type) {
        return namesById.containsValue(type);
    }

    boolean wasOn(String type) {
        return (allEnabled && existsInJvm(type)) || enabled.contains(type) || most(type) > 0;
    }

    boolean wasOff(String type) {
        return disabled.contains(type) && !wasOn(type);
    }

    /** Returns whether short events of the type were left out. */
    boolean hasThreshold(String type) {
        return withThreshold.contains(type) && wasOn(type);
    }

    /** Another recording can switch them on for a while. The first settings are written a moment after they hold. */
    boolean hasStallsAt(long timeNs) {
        Map.Entry<Long, Boolean> latest = stallSwitches.floorEntry(timeNs);
        if (latest != null) {
            return latest.getValue();
        }
        searchLaterChunks();
        return stallSwitches.isEmpty()
                ? wasOn(GcEvents.STALL)
                : stallSwitches.firstEntry().getValue();
    }

    /** Unlike the settings, this is known before a chunk's first event is read. */
    boolean hasOnlyPauses() {
        return most(GcEvents.COLLECTION) == 0 && most(GcEvents.PAUSE) > MANY_PAUSES;
    }

    boolean lacksCollections() {
        return hasOnlyPauses() || wasOff(GcEvents.COLLECTION) || hasThreshold(GcEvents.COLLECTION);
    }

    private void searchLaterChunks() {
        LaterChunks later = unsearched;
        if (later != null && stallSwitches.isEmpty() && !wasOn(GcEvents.STALL)) {
            searched = true;
            unsearched = null;
            namesById.forEach((id, type) -> {
                if (type.equals(GcEvents.STALL) && later.holdEventOf(id)) {
                    enabled.add(type);
                }
            });
        }
    }

    private long most(String type) {
        return mostInAChunk.getOrDefault(type, 0L);
    }
}
