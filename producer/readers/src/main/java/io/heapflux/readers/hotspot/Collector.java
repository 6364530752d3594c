package io.heapflux.readers.hotspot;

import org.jspecify.annotations.Nullable;

/** HotSpot's collectors, and the words by which each gives itself away once the header has been rotated off. */
public enum Collector {
    UNKNOWN(null),
    SERIAL("Serial"),
    PARALLEL("Parallel"),
    CMS("CMS"),
    G1("G1"),
    ZGC("ZGC"),
    SHENANDOAH("Shenandoah"),
    EPSILON("Epsilon");

    private final @Nullable String displayName;

    Collector(@Nullable String displayName) {
        this.displayName = displayName;
    }

    @Nullable
    public String displayName() {
        return displayName;
    }

    /** Reads what follows {@code Using } in the header. */
    static Collector announcedAs(String name) {
        return switch (name) {
            case "Serial" -> SERIAL;
            case "Parallel" -> PARALLEL;
            case "Concurrent Mark Sweep" -> CMS;
            case "G1" -> G1;
            case "The Z Garbage Collector", "legacy single-generation mode" -> ZGC;
            case "Shenandoah" -> SHENANDOAH;
            case "Epsilon" -> EPSILON;
            default -> UNKNOWN;
        };
    }

    /** Returns the only collector that writes this name of a pause, cycle or phase. */
    static Collector thatWrites(String name) {
        return switch (name) {
            case "Pause Young (Normal)",
                    "Pause Young (Concurrent Start)",
                    "Pause Young (Prepare Mixed)",
                    "Pause Young (Mixed)",
                    "Pause Mixed",
                    "Pause Cleanup",
                    "Concurrent Cycle",
                    "Concurrent Mark Cycle",
                    "Concurrent Undo Cycle",
                    "Concurrent Scan Root Regions",
                    "Concurrent Mark From Roots" -> G1;
            case "Pause Initial Mark", "Concurrent Abortable Preclean", "Concurrent Sweep", "Concurrent Reset" -> CMS;
            case "Garbage Collection",
                    "Minor Collection",
                    "Major Collection",
                    "Pause Mark Start",
                    "Pause Mark End",
                    "Pause Relocate Start",
                    "Concurrent Select Relocation Set",
                    "Concurrent Relocate" -> ZGC;
            case "Concurrent reset",
                    "Concurrent marking",
                    "Concurrent cleanup",
                    "Concurrent evacuation",
                    "Concurrent update references" -> SHENANDOAH;
            default ->
                name.startsWith("Pause Init ")
                                || name.startsWith("Pause Final ")
                                || name.startsWith("Pause Degenerated")
                        ? SHENANDOAH
                        : UNKNOWN;
        };
    }
}
