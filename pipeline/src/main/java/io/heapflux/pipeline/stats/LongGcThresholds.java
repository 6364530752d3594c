package io.heapflux.pipeline.stats;

import io.heapflux.schemas.wire.FlatEvent;

/**
 * Above what a pause or stall is long.
 *
 * @param serverNs for runtimes that have no application state. The others are for the engine, Ark and ART.
 */
public record LongGcThresholds(
        long serverNs,
        long foregroundNs,
        long sensitiveNs,
        long foregroundIdleNs,
        long backgroundNs,
        long backgroundIdleNs) {
    private static final long MS = 1_000_000;

    public static final LongGcThresholds DEFAULT =
            new LongGcThresholds(200 * MS, 33 * MS, 33 * MS, 200 * MS, 200 * MS, 500 * MS);

    /** An unknown state counts as the foreground. */
    public long of(boolean hasAppState, FlatEvent state) {
        if (!hasAppState) {
            return serverNs;
        }
        if (state.sensitive) {
            return sensitiveNs;
        }
        if (state.background) {
            return state.idle ? backgroundIdleNs : backgroundNs;
        }
        return state.idle ? foregroundIdleNs : foregroundNs;
    }
}
