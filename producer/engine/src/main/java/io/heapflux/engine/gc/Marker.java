package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;

/** Marks what the roots reach, in both generations. An object is grey while it is marked and on the stack. */
final class Marker {
    private final Memory memory;
    private final IntStack grey = new IntStack();

    Marker(Memory memory) {
        this.memory = memory;
    }

    void markRoots(Roots roots) {
        roots.update(address -> {
            shade(address);
            return address;
        });
    }

    void drain() {
        while (!grey.isEmpty()) {
            scan(grey.pop());
        }
    }

    private void scan(int object) {
        int[] words = memory.words(object);
        int at = Address.offset(object);
        for (int slot = Layout.firstSlot(at), end = Layout.slotsEnd(words, at); slot < end; slot++) {
            shade(words[slot]);
        }
    }

    private void shade(int address) {
        if (address != Address.NULL && memory.region(address).mark(Address.offset(address))) {
            grey.push(address);
        }
    }
}
