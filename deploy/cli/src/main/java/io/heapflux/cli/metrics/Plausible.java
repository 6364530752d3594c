package io.heapflux.cli.metrics;

/** Keeps a producer's wild values out of the sums, where one would drown or break all that follows. */
final class Plausible {
    /** A petabyte, or 30 million years. A double that has grown by this much still counts single events. */
    private static final double LIMIT = 1e15;

    private Plausible() {}

    /** Returns whether it can be a count, a size, a time or a share. NaN cannot. */
    static boolean is(double value) {
        return value >= 0 && value <= LIMIT;
    }
}
