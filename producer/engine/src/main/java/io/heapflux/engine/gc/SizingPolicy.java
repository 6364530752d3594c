package io.heapflux.engine.gc;

/** How large a semispace is, and how far the old generation may grow before it is collected. */
public final class SizingPolicy {
    private static final double HIGH_SURVIVAL = 0.8;
    private static final double LOW_SURVIVAL = 0.2;
    private static final double FAST_FILL_NS = 1e9;

    /** Over twice the fast time, so that a semispace that was just halved is not doubled again. */
    private static final double SLOW_FILL_NS = 2.5e9;

    private static final long MIN_OLD_GROWTH_BYTES = 8 << 20;

    private final long minSemispaceBytes;
    private final long maxSemispaceBytes;
    private long oldLimitBytes = MIN_OLD_GROWTH_BYTES;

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
        if (survivalRate > HIGH_SURVIVAL || fillNs < FAST_FILL_NS) {
            return Math.min(capacityBytes * 2, maxSemispaceBytes);
        }
        if (survivalRate < LOW_SURVIVAL && fillNs > SLOW_FILL_NS) {
            return Math.max(capacityBytes / 2, minSemispaceBytes);
        }
        return capacityBytes;
    }

    public boolean passesOldLimit(long oldGenerationBytes) {
        return oldGenerationBytes > oldLimitBytes;
    }

    /** Growth in proportion to the live bytes keeps the cost of marking constant for each byte promoted. */
    public void resetOldLimit(long liveBytes) {
        oldLimitBytes = liveBytes + Math.max(liveBytes, MIN_OLD_GROWTH_BYTES);
    }
}
