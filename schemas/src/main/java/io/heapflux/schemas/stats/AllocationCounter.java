package io.heapflux.schemas.stats;

/** The optional counters of an allocation event, in the schema's order. */
public enum AllocationCounter {
    TLH_FRESH_COUNT,
    TLH_REUSED_COUNT,
    TLH_FRESH_BYTES,
    TLH_USED_BYTES,
    TLH_REUSED_BYTES,
    TLH_REQUESTED_BYTES,
    TLH_DISCARDED_BYTES,
    TLH_MAX_ABANDONED_LIST_LENGTH,
    DIRECT_COUNT,
    DIRECT_BYTES,
    ARRAYLET_LEAF_COUNT,
    ARRAYLET_LEAF_BYTES,
    OWNABLE_SYNCHRONIZER_COUNT,
    CONTINUATION_COUNT,
    DISCARDED_BYTES,
    SEARCH_COUNT,
    MAX_SEARCH_COUNT;

    static final int COUNT = values().length;

    @SuppressWarnings("EnumOrdinal") // The order is the layout.
    final int index = ordinal();
}
