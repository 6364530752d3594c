package io.heapflux.engine.space;

import static io.heapflux.schemas.stats.AllocationCounter.ARRAYLET_LEAF_BYTES;
import static io.heapflux.schemas.stats.AllocationCounter.ARRAYLET_LEAF_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.CONTINUATION_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.DIRECT_BYTES;
import static io.heapflux.schemas.stats.AllocationCounter.DIRECT_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.DISCARDED_BYTES;
import static io.heapflux.schemas.stats.AllocationCounter.MAX_SEARCH_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.OWNABLE_SYNCHRONIZER_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.SEARCH_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_DISCARDED_BYTES;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_FRESH_BYTES;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_FRESH_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_MAX_ABANDONED_LIST_LENGTH;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_REQUESTED_BYTES;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_REUSED_BYTES;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_REUSED_COUNT;
import static io.heapflux.schemas.stats.AllocationCounter.TLH_USED_BYTES;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Memory;
import io.heapflux.schemas.stats.AllocationCounters;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.Arrays;

/**
 * One thread's piece of the young space (a TLH), refreshed by OMR's policy. Its thread calls {@link #hasRoom},
 * {@link #take} and {@link #clear} with no lock, and everything else is called under the heap's lock.
 */
public final class ThreadLocalHeap {
    private static final int MINIMUM_WORDS = 768 / Address.WORD_BYTES;
    private static final int INITIAL_WORDS = 2048 / Address.WORD_BYTES;
    private static final int INCREMENT_WORDS = 4096 / Address.WORD_BYTES;
    private static final int MAXIMUM_WORDS = 131_072 / Address.WORD_BYTES;
    private static final int SMALL_OBJECT_WORDS = 8;

    private final Memory memory;
    private final YoungSpace young;

    /** The start and end of each remainder that is large enough to use later, newest on top. */
    private final IntStack abandoned = new IntStack();

    private final AllocationCounters counters = new AllocationCounters();

    /** What has been counted since the last flush, which leaves out the current TLH. */
    private long countedBytes;

    private int[] array = new int[0];
    private int refreshWords = INITIAL_WORDS;
    private int start;
    private int top;
    private int end;
    private boolean zeroed;

    public ThreadLocalHeap(Memory memory, YoungSpace young) {
        this.memory = memory;
        this.young = young;
    }

    /** Returns zeroed counters. Those of things that the engine does not have are unknown. */
    public static AllocationCounters newCounters() {
        AllocationCounters counters = new AllocationCounters();
        counters.add(ARRAYLET_LEAF_COUNT, FlatEvent.UNKNOWN);
        counters.add(ARRAYLET_LEAF_BYTES, FlatEvent.UNKNOWN);
        counters.add(OWNABLE_SYNCHRONIZER_COUNT, FlatEvent.UNKNOWN);
        counters.add(CONTINUATION_COUNT, FlatEvent.UNKNOWN);
        return counters;
    }

    /** Counts an object that was allocated outside any TLH, after a look at so many free-list entries. */
    public static void countDirect(AllocationCounters counters, int words, int searched) {
        counters.addAllocatedBytes(Address.bytes(words));
        counters.add(DIRECT_COUNT, 1);
        counters.add(DIRECT_BYTES, Address.bytes(words));
        counters.add(SEARCH_COUNT, searched);
        counters.add(MAX_SEARCH_COUNT, searched);
    }

    /** The array that holds the current TLH. */
    public int[] array() {
        return array;
    }

    public boolean hasRoom(int words) {
        return words <= end - top;
    }

    /** The fast path, for an object that there is room for. {@link #clear} must follow. */
    public int take(int words) {
        int address = top;
        top = address + words;
        return address;
    }

    /**
     * Zeroes the object that was just taken, but for its first words. Small ones are quickest done singly, since
     * zeroing ahead waits for memory. The first larger one zeroes all the rest of the TLH.
     */
    public void clear(int at, int keptWords, int words) {
        if (words <= SMALL_OBJECT_WORDS) {
            int[] target = array;
            for (int word = keptWords; word < words; word++) {
                target[at + word] = 0;
            }
        } else if (!zeroed) {
            Arrays.fill(array, at + keptWords, at + words + end - top, 0);
            zeroed = true;
        }
    }

    /** Finds zeroed room for an object that did not fit, or returns the null address if the young space is full. */
    public int refreshAndAllocate(int words) {
        if (words > Math.max(MINIMUM_WORDS, refreshWords / 2)) {
            return allocateOutside(words);
        }
        retire();
        if (words <= MINIMUM_WORDS && !abandoned.isEmpty()) {
            reuseAbandoned();
        } else if (!takeFresh(words)) {
            return Address.NULL;
        }
        counters.add(TLH_REQUESTED_BYTES, Address.bytes(refreshWords));
        growRefreshSize();
        zero(top, words);
        return take(words);
    }

    /** Counts an object that this thread allocated outside its TLH. */
    public void countDirect(int words, int searched) {
        countDirect(counters, words, searched);
        countedBytes += Address.bytes(words);
    }

    /** The bytes allocated since the last flush. Another thread may read too few. */
    public long allocatedBytes() {
        return countedBytes + Address.bytes(top - start);
    }

    public long unusedBytes() {
        return Address.bytes(end - top);
    }

    /** Gives up all young memory, as a collection needs, and moves the counters into the heap's. */
    public void flush(AllocationCounters total) {
        discardRemainder();
        abandoned.clear();
        total.addAll(counters);
        counters.clear();
        countedBytes = 0;
        refreshWords = (refreshWords / 2 + INITIAL_WORDS - 1) / INITIAL_WORDS * INITIAL_WORDS;
    }

    private int allocateOutside(int words) {
        int tailWords = young.active().wordsLeftInRegion();
        int address = young.allocate(words);
        if (address == Address.NULL) {
            return Address.NULL;
        }
        if (tailWords < words) {
            counters.add(DISCARDED_BYTES, Address.bytes(tailWords));
        }
        if (words < MAXIMUM_WORDS) {
            growRefreshSize();
        }
        countDirect(words, 0);
        zero(address, words);
        return address;
    }

    private void retire() {
        if (end - top >= MINIMUM_WORDS) {
            abandoned.push(top);
            abandoned.push(end);
            counters.add(TLH_MAX_ABANDONED_LIST_LENGTH, abandoned.size() / 2);
        }
        discardRemainder();
    }

    private void discardRemainder() {
        long usedBytes = Address.bytes(top - start);
        countedBytes += usedBytes;
        counters.addAllocatedBytes(usedBytes);
        counters.add(TLH_USED_BYTES, usedBytes);
        counters.add(TLH_DISCARDED_BYTES, unusedBytes());
        young.addUsed(-unusedBytes());
        adopt(Address.NULL, Address.NULL);
    }

    private void reuseAbandoned() {
        int abandonedEnd = abandoned.pop();
        adopt(abandoned.pop(), abandonedEnd);
        counters.add(TLH_REUSED_COUNT, 1);
        counters.add(TLH_REUSED_BYTES, unusedBytes());
        counters.add(TLH_DISCARDED_BYTES, -unusedBytes());
        young.addUsed(unusedBytes());
    }

    private boolean takeFresh(int neededWords) {
        int words = Math.min(refreshWords, MAXIMUM_WORDS);
        int tailWords = young.active().wordsLeftInRegion();
        if (tailWords >= Math.max(neededWords, MINIMUM_WORDS)) {
            // A short TLH is better than a wasted end of a region.
            words = Math.min(words, tailWords);
        }
        int address = young.allocate(words);
        if (address == Address.NULL) {
            return false;
        }
        adopt(address, address + words);
        counters.add(TLH_FRESH_COUNT, 1);
        counters.add(TLH_FRESH_BYTES, Address.bytes(words));
        return true;
    }

    private void adopt(int from, int to) {
        if (from != Address.NULL) {
            array = memory.words(from);
        }
        start = from;
        top = from;
        end = to;
        zeroed = false;
    }

    private void growRefreshSize() {
        if (refreshWords < MAXIMUM_WORDS) {
            refreshWords += INCREMENT_WORDS;
        }
    }

    private void zero(int address, int words) {
        int at = Address.offset(address);
        Arrays.fill(memory.words(address), at, at + words, 0);
    }
}
