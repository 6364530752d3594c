package io.heapflux.engine.memory;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One heap's address space. A region costs the host nothing until it is committed. Changed under the heap's lock. */
public final class Memory {
    private final Region[] regions;

    /** The same regions' words, which saves each access a load. */
    private final int[][] words;

    private final BitSet oldNumbersInUse = new BitSet();
    private int oldRegionsLeft;

    /** The capacity is shared by all spaces of the old generation. */
    public Memory(long oldCapacityBytes) {
        oldRegionsLeft = (int) (oldCapacityBytes / Address.REGION_BYTES);
        regions = new Region[Address.FIRST_OLD_REGION + oldRegionsLeft];
        words = new int[regions.length][];
    }

    /** The array that holds the object at this address. */
    public int[] words(int address) {
        return words[Address.region(address)];
    }

    public Region region(int address) {
        return regions[Address.region(address)];
    }

    public boolean isCommitted(int address) {
        return Address.region(address) < regions.length && regions[Address.region(address)] != null;
    }

    public void commitYoung(int number) {
        if (regions[number] == null) {
            install(new Region(number, Address.REGION_WORDS));
        }
    }

    /** Commits one zeroed region of at least this size, or returns null if the old generation has no room for it. */
    public @Nullable Region commitOld(int minimumWords) {
        int span = Address.regionsFor(minimumWords);
        if (span > oldRegionsLeft) {
            return null;
        }
        int index = oldNumbersInUse.nextClearBit(0);
        Region region = new Region(Address.FIRST_OLD_REGION + index, span * Address.REGION_WORDS);
        oldNumbersInUse.set(index);
        oldRegionsLeft -= span;
        install(region);
        return region;
    }

    /** Gives a region back to the host, if it is committed. */
    public void release(int number) {
        if (number >= Address.FIRST_OLD_REGION && regions[number] != null) {
            oldNumbersInUse.clear(number - Address.FIRST_OLD_REGION);
            oldRegionsLeft += Address.regionsFor(words[number].length);
        }
        Arrays.fill(regions, number, number + 1, null);
        Arrays.fill(words, number, number + 1, null);
    }

    public void releaseAll() {
        for (int number = 0; number < regions.length; number++) {
            release(number);
        }
    }

    public void clearMarks() {
        for (Region region : regions) {
            if (region != null) {
                region.clearMarks();
            }
        }
    }

    private void install(Region region) {
        regions[region.number()] = region;
        words[region.number()] = region.words();
    }
}
