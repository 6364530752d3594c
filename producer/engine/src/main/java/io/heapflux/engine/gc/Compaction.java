package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.space.OldGeneration;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Packs the movable space of an old generation that has just been marked and swept. It moves objects only into room
 * that is already committed, so it works in a full heap.
 */
final class Compaction {
    /** Learns what each slot of the old generation holds afterwards. */
    interface SlotObserver {
        void holds(int object, int slot, int referent);
    }

    private final OldGeneration old;
    private final Memory memory;
    private final Roots roots;
    private final SlotObserver observer;
    private final PhaseTimer timer;

    /** The roots are all references from outside the old generation, weak ones too. */
    Compaction(OldGeneration old, Roots roots, SlotObserver observer, PhaseTimer timer) {
        this.old = old;
        this.memory = old.memory();
        this.roots = roots;
        this.observer = observer;
        this.timer = timer;
    }

    /** Leaves each bracket the fewest runs that hold its objects. Returns the bytes moved. */
    long packRuns() {
        return relocate(old.movable()::chooseSparseRuns);
    }

    /** Empties the sparsest regions into the free pages of the others. Returns the bytes moved. */
    long packRegions() {
        return relocate(old.movable()::chooseSparseRegions);
    }

    private long relocate(Consumer<IntConsumer> choice) {
        IntStack chosen = new IntStack();
        choice.accept(chosen::push);
        long movedBytes = 0;
        for (int index = 0; index < chosen.size(); index++) {
            movedBytes += move(chosen.get(index));
        }
        timer.end(GcPhase.EVACUATE_SPACE);
        if (!chosen.isEmpty()) {
            roots.update(this::forwarded);
            timer.end(GcPhase.UPDATE_ROOT);
            old.spaces().forEach(space -> space.forEachObject(this::updateSlots));
        }
        timer.end(GcPhase.UPDATE_REFERENCE);
        if (!chosen.isEmpty()) {
            while (!chosen.isEmpty()) {
                abandon(chosen.pop());
            }
            old.movable().sweep();
            timer.end(GcPhase.SWEEP);
        }
        return movedBytes;
    }

    private long move(int object) {
        int[] words = memory.words(object);
        int at = Address.offset(object);
        int size = Layout.sizeWords(words, at);
        int copy = old.movable().allocate(size);
        if (copy == Address.NULL) {
            return 0;
        }
        System.arraycopy(words, at, memory.words(copy), Address.offset(copy), size);
        memory.mark(copy);
        Layout.forward(words, at, copy);
        return Address.bytes(size);
    }

    private void updateSlots(int object) {
        int[] words = memory.words(object);
        int at = Address.offset(object);
        if (!Layout.isForwarded(words, at)) {
            for (int slot = Layout.firstSlot(at), end = Layout.slotsEnd(words, at); slot < end; slot++) {
                words[slot] = forwarded(words[slot]);
                observer.holds(object, slot, words[slot]);
            }
        }
    }

    /** Turns the original of a moved object into plain garbage, with the header that a sweep reads. */
    private void abandon(int object) {
        int copy = forwarded(object);
        if (copy != object) {
            int at = Address.offset(object);
            System.arraycopy(memory.words(copy), Address.offset(copy), memory.words(object), at, Layout.HEADER_WORDS);
            memory.region(object).unmark(at);
        }
    }

    private int forwarded(int address) {
        if (!memory.isInOldGeneration(address)) {
            return address;
        }
        int[] words = memory.words(address);
        int at = Address.offset(address);
        return Layout.isForwarded(words, at) ? Layout.forwardingAddress(words, at) : address;
    }
}
