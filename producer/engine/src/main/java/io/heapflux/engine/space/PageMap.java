package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.Region;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;

/** Hands out adjacent 4 KB pages, lowest address first. A region has 64 pages, so one long says which are free. */
final class PageMap {
    static final int PAGE_WORDS = Brackets.PAGE_BYTES / Address.WORD_BYTES;
    private static final long ALL_FREE = -1L;

    private final Memory memory;
    private final BitSet regions = new BitSet();

    /** By region number. */
    private long[] freePages = new long[0];

    /** By length in pages: no region below this number has such a gap. It spares each search the full regions. */
    private final int[] searchFrom = new int[Long.SIZE];

    /** Regions that are being emptied. While there are any, no page comes from them or from a new region. */
    private final BitSet closed = new BitSet();

    private int peakRegions;
    private long regionsSearched;

    PageMap(Memory memory) {
        this.memory = memory;
    }

    long committedBytes() {
        return (long) regions.cardinality() * Address.REGION_BYTES;
    }

    long emptyPages() {
        return regions.stream().mapToLong(this::freeCount).sum();
    }

    /** Pages that were given back to the host and have not been taken again. */
    long releasedPages() {
        return (long) (peakRegions - regions.cardinality()) * Long.SIZE;
    }

    long regionsSearched() {
        return regionsSearched;
    }

    /** Closes the sparsest regions, as many as the free pages of the others can take in. Returns false if none. */
    boolean closeSparseRegions() {
        regions.stream()
                .boxed()
                .sorted(Comparator.comparingInt(this::freeCount).reversed())
                .limit(emptyPages() / Long.SIZE)
                .forEach(closed::set);
        return !closed.isEmpty();
    }

    boolean isClosed(int address) {
        return closed.get(Address.region(address));
    }

    /** Returns the address of fewer than 64 pages, not zeroed, or the null address if the old generation is full. */
    int allocate(int pages) {
        for (int number = regions.nextSetBit(searchFrom[pages]); number >= 0; number = regions.nextSetBit(number + 1)) {
            searchFrom[pages] = number;
            regionsSearched++;
            long gapStarts = closed.get(number) ? 0 : freePages[number];
            for (int length = 1; length < pages && gapStarts != 0; length++) {
                gapStarts &= gapStarts >>> 1;
            }
            if (gapStarts != 0) {
                return take(number, Long.numberOfTrailingZeros(gapStarts), pages);
            }
        }
        Region region = closed.isEmpty() ? memory.commitOld(Address.REGION_WORDS) : null;
        if (region == null) {
            return Address.NULL;
        }
        int number = region.number();
        if (number >= freePages.length) {
            freePages = Arrays.copyOf(freePages, number + 256);
        }
        regions.set(number);
        peakRegions = Math.max(peakRegions, regions.cardinality());
        freePages[number] = ALL_FREE;
        Arrays.setAll(searchFrom, length -> Math.min(searchFrom[length], number));
        return take(number, 0, pages);
    }

    /** The pages are sure to be found again only after {@link #releaseEmptyRegions}. */
    void free(int address, int pages) {
        freePages[Address.region(address)] |= mask(Address.offset(address) / PAGE_WORDS, pages);
    }

    void releaseEmptyRegions() {
        for (int number = regions.nextSetBit(0); number >= 0; number = regions.nextSetBit(number + 1)) {
            if (freePages[number] == ALL_FREE) {
                regions.clear(number);
                memory.release(number);
            }
        }
        Arrays.fill(searchFrom, 0);
        closed.clear();
    }

    private int freeCount(int number) {
        return Long.bitCount(freePages[number]);
    }

    private int take(int number, int firstPage, int pages) {
        freePages[number] &= ~mask(firstPage, pages);
        return Address.of(number, firstPage * PAGE_WORDS);
    }

    private static long mask(int firstPage, int pages) {
        return ((1L << pages) - 1) << firstPage;
    }
}
