package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Position.NONE;

/**
 * When a collection ended, and its number. Either can be {@code NONE}.
 *
 * @param isUptime otherwise the time is {@code System.nanoTime()}
 * @param first the number is that of a process's first collection
 */
record Stamp(long timeNs, boolean isUptime, long gcId, boolean first) {
    static final Stamp UNKNOWN = new Stamp(NONE, false, NONE, false);

    /** Returns whether one process cannot have written the other and then this. */
    boolean contradicts(Stamp earlier) {
        if (gcId != NONE && earlier.gcId != NONE) {
            return gcId <= earlier.gcId || fallsBackFrom(earlier);
        }
        return first || fallsBackFrom(earlier);
    }

    private boolean fallsBackFrom(Stamp earlier) {
        return timeNs != NONE && earlier.timeNs != NONE && (isUptime != earlier.isUptime || timeNs < earlier.timeNs);
    }
}
