package io.heapflux.pipeline.diagnosis;

import org.jspecify.annotations.Nullable;

/**
 * A steady rise of the floor, from one point of an envelope to its latest floor.
 *
 * @param rate in bytes per unit of the envelope's time, over the last two thirds
 */
record Rise(long start, long length, long fromBytes, long toBytes, double rate) {
    private static final int LEAST_POINTS = 4;
    /** A larger share of the rise in one step is a change of level. */
    private static final double LARGEST_STEP = 0.6;

    /** Returns null unless the floor rose by so much above its earlier peak, in every third of the time, and is not levelling off. */
    static @Nullable Rise of(Envelope envelope, int first, double leastBytes, boolean ignorePeak) {
        int last = envelope.confirmed() - 1;
        if (last - first + 1 < LEAST_POINTS) {
            return null;
        }
        long start = envelope.time(first);
        long length = envelope.time(last) - start;
        long from = envelope.bytes(first);
        long to = envelope.bytes(last);
        if (length <= 0 || to - (ignorePeak ? from : Math.max(from, envelope.peakBytes(first))) < leastBytes) {
            return null;
        }
        for (int i = first; i < last; i++) {
            if (envelope.bytes(i + 1) - envelope.bytes(i) > LARGEST_STEP * (to - from)) {
                return null;
            }
        }
        double even = (to - from) / 3.0;
        double second = envelope.bytesAt(start + length / 3.0);
        double third = envelope.bytesAt(start + length * 2 / 3.0);
        boolean steady = second - from >= even / 3 && third - second >= even / 2 && to - third >= even * 0.6;
        boolean stillRising = to - envelope.bytesAt(start + length * 5 / 6.0) >= even / 6;
        return steady && stillRising ? new Rise(start, length, from, to, (to - second) / (length * 2 / 3.0)) : null;
    }

    /** Returns how long the floor would take to reach this size. */
    double timeTo(double bytes) {
        return Math.max(0, bytes - toBytes) / rate;
    }
}
