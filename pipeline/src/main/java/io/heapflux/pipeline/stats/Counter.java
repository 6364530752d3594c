package io.heapflux.pipeline.stats;

/**
 * The sums that rates are made of. Checkpoints store them by position, so a new one goes at the end. It is no enum
 * because the compiler takes a record's field for a constant, and not an enum's.
 */
record Counter(int index) {
    static final Counter COLLECTIONS = new Counter(0);
    static final Counter BLOCKING_COLLECTIONS = new Counter(1);
    static final Counter INCOMPLETE_WINDOWS = new Counter(2);
    static final Counter FULL_COLLECTIONS = new Counter(3);
    static final Counter LONG_GCS = new Counter(4);
    static final Counter GC_TIME_NS = new Counter(5);
    static final Counter UNTIMED_COLLECTIONS = new Counter(6);
    static final Counter BLOCKING_TIME_NS = new Counter(7);
    static final Counter UNTIMED_BLOCKING_COLLECTIONS = new Counter(8);
    // Each denominator has its own numerators, as a collection may give one and not the other.
    static final Counter YOUNG_USED_BYTES = new Counter(9);
    static final Counter COPIED_OF_USED_BYTES = new Counter(10);
    static final Counter PROMOTED_OF_USED_BYTES = new Counter(11);
    static final Counter YOUNG_COMMITTED_BYTES = new Counter(12);
    static final Counter COPIED_OF_COMMITTED_BYTES = new Counter(13);
    static final Counter PROMOTED_OF_COMMITTED_BYTES = new Counter(14);
    static final Counter ESTIMATED_SURVIVALS = new Counter(15);
    static final Counter ALIVE_BYTES = new Counter(16);
    static final Counter ALIVE_COMMITTED_BYTES = new Counter(17);
    static final Counter ALLOCATED_BYTES = new Counter(18);
    static final Counter ALLOCATION_TIME_NS = new Counter(19);
    static final Counter PAUSED_NS = new Counter(20);
    static final Counter OBSERVED_NS = new Counter(21);
    static final Counter LONG_FULL_GCS = new Counter(22);
    static final Counter EVENTS = new Counter(23);

    static final int COUNT = EVENTS.index + 1;

    /** How many leading counters a count-rate histogram needs. */
    static final int COUNT_RATE_WIDTH = INCOMPLETE_WINDOWS.index + 1;
}
