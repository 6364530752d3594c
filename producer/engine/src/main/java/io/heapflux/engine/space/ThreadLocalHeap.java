package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Memory;
import java.util.Arrays;

/**
 * One thread's zeroed piece of the young space (a TLH), refreshed by OMR's policy. Its thread calls {@link #allocate}
 * with no lock, and everything else is called under the heap's lock.
 */
public final class ThreadLocalHeap {
    private static final int MINIMUM_WORDS = 768 / Address.WORD_BYTES;
    private static final int INITIAL_WORDS = 2048 / Address.WORD_BYTES;
    private static final int INCREMENT_WORDS = 4096 / Address.WORD_BYTES;
    private static final int MAXIMUM_WORDS = 131_072 / Address.WORD_BYTES;

    private final Memory memory;
    private final YoungSpace young;

    /** The start and end of each remainder that is large enough to use later, newest on top. */
    private final IntStack abandoned = new IntStack();

    private AllocationCounters counters = new AllocationCounters();
    private int refreshWords = INITIAL_WORDS;
    private int start;
    private int top;
    private int end;

    public ThreadLocalHeap(Memory memory, YoungSpace young) {
        this.memory = memory;
        this.young = young;
    }

    /** The fast path. Returns the null address if the object does not fit. */
    public int allocate(int words) {
        int address = top;
        if (words > end - address) {
            return Address.NULL;
        }
        top = address + words;
        return address;
    }

    /** Finds room for an object that did not fit, or returns the null address if the young space is full. */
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
        counters.requestedBytes += Address.bytes(refreshWords);
        growRefreshSize();
        return allocate(words);
    }

    /** Counts an object that this thread allocated outside its TLH. */
    public void countDirect(int words) {
        counters.directCount++;
        counters.directBytes += Address.bytes(words);
    }

    public long unusedBytes() {
        return Address.bytes(end - top);
    }

    /** Gives up all young memory, as a collection needs, and moves the counters into the heap's. */
    public void flush(AllocationCounters total) {
        discardRemainder();
        abandoned.clear();
        total.add(counters);
        counters = new AllocationCounters();
        refreshWords = (refreshWords / 2 + INITIAL_WORDS - 1) / INITIAL_WORDS * INITIAL_WORDS;
    }

    private int allocateOutside(int words) {
        int tailWords = young.active().wordsLeftInRegion();
        int address = young.allocate(words);
        if (address == Address.NULL) {
            return Address.NULL;
        }
        if (tailWords < words) {
            counters.passedOverBytes += Address.bytes(tailWords);
        }
        if (words < MAXIMUM_WORDS) {
            growRefreshSize();
        }
        countDirect(words);
        zero(address, words);
        return address;
    }

    private void retire() {
        if (end - top >= MINIMUM_WORDS) {
            abandoned.push(top);
            abandoned.push(end);
            counters.maxAbandonedListLength = Math.max(counters.maxAbandonedListLength, abandoned.size() / 2);
        }
        discardRemainder();
    }

    private void discardRemainder() {
        counters.usedBytes += Address.bytes(top - start);
        counters.discardedBytes += unusedBytes();
        young.addUsed(-unusedBytes());
        adopt(Address.NULL, Address.NULL);
    }

    private void reuseAbandoned() {
        int abandonedEnd = abandoned.pop();
        adopt(abandoned.pop(), abandonedEnd);
        counters.reusedCount++;
        counters.reusedBytes += unusedBytes();
        counters.discardedBytes -= unusedBytes();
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
        zero(address, words);
        adopt(address, address + words);
        counters.freshCount++;
        counters.freshBytes += Address.bytes(words);
        return true;
    }

    private void adopt(int from, int to) {
        start = from;
        top = from;
        end = to;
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
