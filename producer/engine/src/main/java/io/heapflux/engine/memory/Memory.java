package io.heapflux.engine.memory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One heap's address space. A region costs the host nothing until it is committed. Changed under the heap's lock.
 *
 * <p>A shared heap's regions also appear in the tables of the heaps that use it, so one lookup finds any object.
 */
public final class Memory {
    private final Region[] regions;

    /** The same regions' words, which saves each access a load. */
    private final int[][] words;

    private final int firstOldRegion;
    private final int endRegion;
    private final @Nullable Memory shared;
    private final List<Memory> users = new CopyOnWriteArrayList<>();
    private final BitSet oldNumbersInUse = new BitSet();
    private int oldRegionsLeft;
    private long committedBytes;

    private Memory(int firstOldRegion, long oldCapacityBytes, @Nullable Memory shared) {
        this.firstOldRegion = firstOldRegion;
        this.shared = shared;
        oldRegionsLeft = (int) (oldCapacityBytes / Address.REGION_BYTES);
        endRegion = firstOldRegion + oldRegionsLeft;
        regions = shared == null ? new Region[endRegion] : shared.regions.clone();
        words = shared == null ? new int[endRegion][] : shared.words.clone();
    }

    /** The capacity is for all spaces of the old generation. The caller holds the lock of the shared heap, if any. */
    public static Memory local(long oldCapacityBytes, @Nullable Memory shared) {
        Memory memory = new Memory(Address.FIRST_OLD_REGION, oldCapacityBytes, shared);
        if (shared != null) {
            shared.users.add(memory);
        }
        return memory;
    }

    public static Memory shared(long capacityBytes) {
        return new Memory(Address.FIRST_SHARED_REGION, capacityBytes, null);
    }

    /** The array that holds the object at this address. */
    public int[] words(int address) {
        return words[Address.region(address)];
    }

    /** Those arrays by region number, for a fast path to keep. It is never replaced, and must not be written. */
    public int[][] table() {
        return words;
    }

    public Region region(int address) {
        return regions[Address.region(address)];
    }

    public boolean isCommitted(int address) {
        return Address.region(address) < regions.length && regions[Address.region(address)] != null;
    }

    /** Whether the address lies in this heap's own old generation. */
    public boolean isInOldGeneration(int address) {
        return Address.region(address) >= firstOldRegion && Address.region(address) < endRegion;
    }

    /** All of its own regions, the idle semispace included. */
    public long committedBytes() {
        return committedBytes;
    }

    /** Returns false if the object was marked already. */
    public boolean mark(int address) {
        return region(address).mark(Address.offset(address));
    }

    public boolean isMarked(int address) {
        return region(address).isMarked(Address.offset(address));
    }

    public void commitYoung(int number) {
        if (regions[number] == null) {
            commit(number, Address.REGION_WORDS);
        }
    }

    /** Commits one zeroed region of at least this size, or returns null if the old generation has no room for it. */
    public @Nullable Region commitOld(int minimumWords) {
        int span = Address.regionsFor(minimumWords);
        if (span > oldRegionsLeft) {
            return null;
        }
        int index = oldNumbersInUse.nextClearBit(0);
        Region region = commit(firstOldRegion + index, span * Address.REGION_WORDS);
        oldNumbersInUse.set(index);
        oldRegionsLeft -= span;
        return region;
    }

    /** Gives a region back to the host, if it is committed. */
    public void release(int number) {
        if (regions[number] == null) {
            return;
        }
        if (number >= firstOldRegion) {
            oldNumbersInUse.clear(number - firstOldRegion);
            oldRegionsLeft += Address.regionsFor(words[number].length);
        }
        committedBytes -= Address.bytes(words[number].length);
        erase(number, number + 1);
        users.forEach(user -> user.erase(number, number + 1));
    }

    public void releaseAll() {
        if (shared != null) {
            shared.users.remove(this);
        }
        erase(0, regions.length);
    }

    public void clearYoungMarks() {
        clearMarks(Address.FIRST_YOUNG_REGION, Address.FIRST_OLD_REGION);
    }

    public void clearOldMarks() {
        clearMarks(firstOldRegion, endRegion);
    }

    private void clearMarks(int from, int to) {
        for (int number = from; number < to; number++) {
            if (regions[number] != null) {
                regions[number].clearMarks();
            }
        }
    }

    private Region commit(int number, int sizeWords) {
        Region region = new Region(number, sizeWords, shared != null);
        committedBytes += Address.bytes(sizeWords);
        install(region);
        users.forEach(user -> user.install(region));
        return region;
    }

    private void install(Region region) {
        regions[region.number()] = region;
        words[region.number()] = region.words();
    }

    private void erase(int from, int to) {
        Arrays.fill(regions, from, to, null);
        Arrays.fill(words, from, to, null);
    }
}
