package io.heapflux.engine.gc;

/** How large a semispace is. */
public final class SizingPolicy {
    private static final double HIGH_SURVIVAL = 0.8;
    private static final double LOW_SURVIVAL = 0.2;
    private static final double FAST_FILL_NS = 1e9;

    /** Over twice the fast time, so that a semispace that was just halved is not doubled again. */
    private static final double SLOW_FILL_NS = 2.5e9;

    private final long minSemispaceBytes;
    private final long maxSemispaceBytes;

    public SizingPolicy(long minSemispaceBytes, long maxSemispaceBytes) {
        this.minSemispaceBytes = minSemispaceBytes;
        this.maxSemispaceBytes = maxSemispaceBytes;
    }

    /**
     * Ark's rule for the next semispace.
     *
     * @param allocatedBytes young bytes allocated since the last collection
     * @param elapsedNs the time that those took
     */
    public long nextSemispaceBytes(long capacityBytes, Survival survival, long allocatedBytes, long elapsedNs) {
        double survivalRate = (double) (survival.copiedBytes() + survival.promotedBytes()) / capacityBytes;
        double fillNs =
                allocatedBytes == 0 ? Double.POSITIVE_INFINITY : (double) elapsedNs * capacityBytes / allocatedBytes;
        // One collection close behind another has seen too little allocation to call it fast.
        boolean fast = fillNs < FAST_FILL_NS && allocatedBytes >= capacityBytes / 8;
        if (survivalRate > HIGH_SURVIVAL || fast) {
            return Math.min(capacityBytes * 2, maxSemispaceBytes);
        }
        if (survivalRate < LOW_SURVIVAL && fillNs > SLOW_FILL_NS) {
            return Math.max(capacityBytes / 2, minSemispaceBytes);
        }
        return capacityBytes;
    }
}
