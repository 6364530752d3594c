package io.heapflux.pipeline.stats;

/** The sums that rates are made of. Checkpoints store them by position, so a new one goes at the end. */
enum Counter {
    COLLECTIONS,
    BLOCKING_COLLECTIONS,
    INCOMPLETE_WINDOWS,
    FULL_COLLECTIONS,
    LONG_GCS,
    GC_TIME_NS,
    UNTIMED_COLLECTIONS,
    BLOCKING_TIME_NS,
    UNTIMED_BLOCKING_COLLECTIONS,
    // Each denominator has its own numerators, as a collection may give one and not the other.
    YOUNG_USED_BYTES,
    COPIED_OF_USED_BYTES,
    PROMOTED_OF_USED_BYTES,
    YOUNG_COMMITTED_BYTES,
    COPIED_OF_COMMITTED_BYTES,
    PROMOTED_OF_COMMITTED_BYTES,
    ESTIMATED_SURVIVALS,
    ALIVE_BYTES,
    ALIVE_COMMITTED_BYTES,
    ALLOCATED_BYTES,
    ALLOCATION_TIME_NS,
    PAUSED_NS,
    OBSERVED_NS,
    LONG_FULL_GCS,
    EVENTS;

    @SuppressWarnings("EnumOrdinal") // The order is the layout.
    final int index = ordinal();

    static final int COUNT = values().length;

    /** How many leading counters a count-rate histogram needs. */
    static final int COUNT_RATE_WIDTH = INCOMPLETE_WINDOWS.index + 1;
}
