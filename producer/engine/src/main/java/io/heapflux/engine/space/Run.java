package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Region;
import java.util.function.IntConsumer;

/** Adjacent pages cut into equal slots. The slots end where the pages do, and what precedes them is metadata. */
final class Run {
    private final Region region;
    private final int start;
    private final int bracket;
    private final int slots;
    private final int slotWords;
    private final int firstSlot;
    private final long[] occupied;
    private int usedSlots;

    /** No word of the bitmap before this one has a free slot. */
    private int searchFrom;

    Run(Region region, int start, int bracket) {
        this.region = region;
        this.start = start;
        this.bracket = bracket;
        this.slots = Brackets.slotsPerRun(bracket);
        this.slotWords = Brackets.slotBytes(bracket) / Address.WORD_BYTES;
        this.firstSlot = start + Brackets.pagesPerRun(bracket) * PageMap.PAGE_WORDS - slots * slotWords;
        this.occupied = new long[(slots + Long.SIZE - 1) / Long.SIZE];
    }

    int start() {
        return start;
    }

    int bracket() {
        return bracket;
    }

    int usedSlots() {
        return usedSlots;
    }

    boolean isFull() {
        return usedSlots == slots;
    }

    boolean isEmpty() {
        return usedSlots == 0;
    }

    /** Takes the lowest free slot. The run must not be full. */
    int allocate() {
        while (occupied[searchFrom] == -1L) {
            searchFrom++;
        }
        long bit = Long.lowestOneBit(~occupied[searchFrom]);
        occupied[searchFrom] |= bit;
        usedSlots++;
        return address(searchFrom, bit);
    }

    /** Frees the unmarked objects and returns their bytes. */
    long sweep() {
        long freedBytes = 0;
        for (int index = 0; index < occupied.length; index++) {
            for (long bits = occupied[index]; bits != 0; bits &= bits - 1) {
                int at = Address.offset(address(index, bits));
                if (!region.isMarked(at)) {
                    freedBytes += region.forget(at);
                    occupied[index] &= ~Long.lowestOneBit(bits);
                    usedSlots--;
                }
            }
        }
        searchFrom = 0;
        return freedBytes;
    }

    void forEachObject(IntConsumer visitor) {
        for (int index = 0; index < occupied.length; index++) {
            for (long bits = occupied[index]; bits != 0; bits &= bits - 1) {
                visitor.accept(address(index, bits));
            }
        }
    }

    /** The slot of the lowest bit. */
    private int address(int index, long bits) {
        return firstSlot + (index * Long.SIZE + Long.numberOfTrailingZeros(bits)) * slotWords;
    }
}
