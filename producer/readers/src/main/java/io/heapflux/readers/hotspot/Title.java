package io.heapflux.readers.hotspot;

import io.heapflux.schemas.events.GcKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a text such as {@code Pause Young (Mixed) (G1 Evacuation Pause) (Evacuation Failure)} means.
 *
 * @param scope generational Shenandoah's {@code Young}, {@code Old} or {@code Global}, otherwise empty
 * @param collector the only collector that writes such a title, if there is one
 */
public record Title(
        Role role,
        String name,
        GcKind kind,
        @Nullable String cause,
        List<String> failures,
        String scope,
        Collector collector) {

    public enum Role {
        /** A collection done wholly inside a pause. */
        STOP_THE_WORLD,
        CYCLE_PAUSE,
        /** The first or last line of a concurrent cycle. */
        CYCLE,
        CONCURRENT_PHASE,
        /** Named like a pause, but a part of one or a row of statistics. */
        DETAIL,
        /** Two lines run together. */
        GARBLED
    }

    private static final Set<String> G1_PAUSE_TYPES =
            Set.of("Normal", "Concurrent Start", "Concurrent End", "Prepare Mixed", "Mixed");
    private static final Set<String> SCOPES = Set.of("Young", "Old", "Global");
    private static final Set<String> CYCLES = Set.of(
            "Concurrent Cycle",
            "Concurrent Mark Cycle",
            "Concurrent Undo Cycle",
            "Garbage Collection",
            "Minor Collection",
            "Major Collection");

    /** ZGC times these inside its pauses. They are at debug level, but a log need not show levels. */
    private static final List<String> SUBPHASES =
            List.of("Pause Roots", "Pause Weak Roots", "Pause Mark Try", "Pause Mark Roots", "Pause Remap");

    public static Title parse(String text) {
        int open = text.indexOf(" (");
        String name = open < 0 ? text.strip() : text.substring(0, open);
        String cause = null;
        String scope = "";
        List<String> failures = new ArrayList<>();
        for (String group : groups(text)) {
            if (SCOPES.contains(group)) {
                scope = group;
            } else if (group.startsWith("Evacuation Failure") || group.startsWith("To-space")) {
                failures.add(group);
            } else if ((cause == null && G1_PAUSE_TYPES.contains(group)) || name.equals("Pause Degenerated GC")) {
                name += " (" + group + ")";
            } else if (cause == null) {
                cause = group;
            }
        }
        // JDK 9 and 10 call G1's concurrent start so. The pause of that name in CMS has no cause.
        boolean earlyG1 = name.equals("Pause Initial Mark") && cause != null;
        boolean g1Cause = cause != null && cause.startsWith("G1 ");
        Collector collector = earlyG1 || g1Cause ? Collector.G1 : Collector.thatWrites(name);
        GcKind kind = earlyG1 ? GcKind.young : kindOf(name);
        return new Title(
                roleOf(text, name, kind, collector), name, kind, cause, List.copyOf(failures), scope, collector);
    }

    /** Returns whether the GC ids of such lines only rise within a run. Those of long cycles finish out of turn. */
    boolean takesIdsInTurn(boolean isEnd) {
        return switch (role) {
            case STOP_THE_WORLD -> kind != GcKind.other;
            case CYCLE -> collector == Collector.ZGC && !(isEnd && name.equals("Major Collection"));
            default -> name.equals("Pause Init Mark") || name.equals("Concurrent reset");
        };
    }

    boolean startsG1Cycle() {
        return name.endsWith("(Concurrent Start)") || name.equals("Pause Initial Mark");
    }

    private static GcKind kindOf(String name) {
        if (name.equals("Pause Young (Mixed)") || name.equals("Pause Mixed")) {
            return GcKind.mixed;
        } else if (name.startsWith("Pause Young") || name.equals("Minor Collection")) {
            return GcKind.young;
        } else if (name.startsWith("Pause Full")) {
            return GcKind.full;
        } else if (name.startsWith("Pause Degenerated")) {
            return GcKind.degenerated;
        }
        return CYCLES.contains(name) ? GcKind.concurrent : GcKind.other;
    }

    private static Role roleOf(String text, String name, GcKind kind, Collector collector) {
        if (text.contains("GC(") || text.contains("][")) {
            return Role.GARBLED;
        } else if (!name.startsWith("Pause ")) {
            return CYCLES.contains(name) ? Role.CYCLE : Role.CONCURRENT_PHASE;
        } else if (text.contains(" (G)") || text.contains(" (N)") || isSubphase(name)) {
            return Role.DETAIL;
        }
        boolean ofCycle = kind == GcKind.other && (collector != Collector.UNKNOWN || name.equals("Pause Remark"));
        return ofCycle ? Role.CYCLE_PAUSE : Role.STOP_THE_WORLD;
    }

    private static boolean isSubphase(String name) {
        for (String subphase : SUBPHASES) {
            if (name.startsWith(subphase)) {
                return true;
            }
        }
        return false;
    }

    /** Returns what the outermost parentheses hold. They nest, as in {@code (System.gc())}. */
    private static List<String> groups(String text) {
        List<String> groups = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '(' && depth++ == 0) {
                start = i + 1;
            } else if (text.charAt(i) == ')' && depth > 0 && --depth == 0) {
                groups.add(text.substring(start, i));
            }
        }
        return groups;
    }
}
