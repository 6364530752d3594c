package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;

/** Marks what is reached within a range of addresses. An object is grey while it is marked and on the stack. */
final class Marker {
    private final Memory memory;
    private final int lowest;
    private final int limit;
    private final IntStack grey = new IntStack();

    private Marker(Memory memory, int lowest, int limit) {
        this.memory = memory;
        this.lowest = lowest;
        this.limit = limit;
        memory.clearOldMarks();
    }

    static Marker ofBothGenerations(Memory memory) {
        memory.clearYoungMarks();
        return new Marker(memory, Address.NULL + 1, Address.SHARED_START);
    }

    static Marker ofOldGeneration(Memory memory) {
        return new Marker(memory, Address.OLD_START, Address.SHARED_START);
    }

    static Marker ofSharedHeap(Memory memory) {
        return new Marker(memory, Address.SHARED_START, Integer.MAX_VALUE);
    }

    void shade(int address) {
        if (address >= lowest && address < limit && memory.mark(address)) {
            grey.push(address);
        }
    }

    void drain() {
        while (!grey.isEmpty()) {
            scan(grey.pop());
        }
    }

    /** Scans at most so many objects, and returns whether none is left. */
    boolean drain(int objects) {
        for (int count = 0; count < objects && !grey.isEmpty(); count++) {
            scan(grey.pop());
        }
        return grey.isEmpty();
    }

    /** The address itself, or the null address if marking is complete and has found the object dead. */
    int survivor(int address) {
        return address >= lowest && address < limit && !memory.isMarked(address) ? Address.NULL : address;
    }

    private void scan(int object) {
        int[] words = memory.words(object);
        int at = Address.offset(object);
        for (int slot = Layout.firstSlot(at), end = Layout.slotsEnd(words, at); slot < end; slot++) {
            shade(words[slot]);
        }
    }
}
