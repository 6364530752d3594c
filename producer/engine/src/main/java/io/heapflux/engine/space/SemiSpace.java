package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;

/** One half of the young generation: a pointer that is bumped through a fixed range of regions. */
public final class SemiSpace {
    private final Memory memory;
    private final int start;
    private int top;

    /** The end of the region that the top is in. */
    private int regionEnd;

    SemiSpace(Memory memory, int firstRegion) {
        this.memory = memory;
        this.start = Address.of(firstRegion, 0);
        reset();
    }

    /**
     * Returns room that is not zeroed, or the null address if it would lie beyond the first {@code regionLimit}
     * regions. An object never spans two regions, so a tail that is too short is passed over.
     */
    public int allocate(int words, int regionLimit) {
        if (words > regionEnd - top) {
            if (regionsInUse() >= regionLimit) {
                return Address.NULL;
            }
            memory.commitYoung(Address.region(regionEnd));
            top = regionEnd;
            regionEnd += Address.REGION_WORDS;
        }
        int address = top;
        top += words;
        return address;
    }

    /** Whether the address lies in the part that has been handed out. */
    public boolean contains(int address) {
        return address >= start && address < top;
    }

    int top() {
        return top;
    }

    int wordsLeftInRegion() {
        return regionEnd - top;
    }

    int regionsInUse() {
        return (regionEnd - start) / Address.REGION_WORDS;
    }

    void reset() {
        top = start;
        regionEnd = start;
    }

    /** Releases the unused regions beyond the first {@code regions}. */
    void trim(int regions) {
        int first = Address.region(start);
        for (int index = Math.max(regions, regionsInUse());
                index < Address.SEMISPACE_REGIONS && memory.isCommitted(Address.of(first + index, 0));
                index++) {
            memory.release(first + index);
        }
    }
}
