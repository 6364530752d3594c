package io.heapflux.engine.memory;

/**
 * An address is an int that counts 4-byte words: a region number in the high half and an offset in the low half.
 *
 * <p>The two semispaces own fixed ranges of low region numbers, so the write barrier tells the generations apart by
 * comparison alone. A heap's own addresses stay below 2^30, where those of a shared heap begin.
 */
public final class Address {
    public static final int NULL = 0;
    public static final int WORD_BYTES = 4;
    public static final int REGION_WORDS = 1 << 16;
    public static final int REGION_BYTES = REGION_WORDS * WORD_BYTES;
    public static final int SEMISPACE_REGIONS = 1024;

    /** Region 0 is never committed, so that no object has the null address. */
    public static final int FIRST_YOUNG_REGION = 1;

    public static final int FIRST_OLD_REGION = FIRST_YOUNG_REGION + 2 * SEMISPACE_REGIONS;

    public static final int FIRST_SHARED_REGION = 1 << 14;

    public static final int OLD_START = FIRST_OLD_REGION * REGION_WORDS;
    public static final int SHARED_START = FIRST_SHARED_REGION * REGION_WORDS;

    private Address() {}

    public static int of(int region, int offset) {
        return region * REGION_WORDS + offset;
    }

    public static int region(int address) {
        return address >>> 16;
    }

    public static int offset(int address) {
        return address & (REGION_WORDS - 1);
    }

    public static boolean isYoung(int address) {
        return address != NULL && address < OLD_START;
    }

    public static boolean isOld(int address) {
        return address >= OLD_START && address < SHARED_START;
    }

    public static boolean isShared(int address) {
        return address >= SHARED_START;
    }

    public static long bytes(int words) {
        return (long) words * WORD_BYTES;
    }

    /** The number of regions that it takes to hold so many words. */
    public static int regionsFor(int words) {
        return (words + REGION_WORDS - 1) / REGION_WORDS;
    }
}
