package io.heapflux.engine.gc;

/** How far old or native bytes may grow before they are collected. */
public final class GrowthLimit {
    private final long minGrowthBytes;
    private final long capacityBytes;
    private long liveBytes;
    private long growthBytes;

    public GrowthLimit(long minGrowthBytes, long capacityBytes) {
        this.minGrowthBytes = minGrowthBytes;
        this.capacityBytes = capacityBytes;
        reset(0);
    }

    /**
     * Growth in proportion to the live bytes keeps the cost of marking constant for each new byte. It takes at most
     * half of the room that is left, since the mutators need the rest while marking runs.
     */
    public void reset(long liveBytes) {
        this.liveBytes = liveBytes;
        growthBytes = Math.min(Math.max(liveBytes, minGrowthBytes), (capacityBytes - liveBytes) / 2);
    }

    /** Above this, an idle application may as well be collected. */
    public long idleBytes() {
        return liveBytes + growthBytes / 4;
    }

    /** Above this, a collection is due. */
    public long softBytes() {
        return liveBytes + growthBytes;
    }

    /** Above this, the mutators have outrun the marker and must wait for it. */
    public long hardBytes() {
        return liveBytes + 2 * growthBytes;
    }
}
