package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.RememberedSet;
import io.heapflux.engine.space.OldSpace;
import io.heapflux.engine.space.SemiSpace;
import io.heapflux.engine.space.YoungSpace;

/**
 * One emptying of the active semispace. An object is promoted on its second survival, or sooner if to-space is full.
 *
 * <p>It cannot fail half-way. What the old space refuses stays young, beyond the semispace's capacity if need be: any
 * two neighbouring regions hold over one region's worth, and the address range is twice the largest capacity.
 */
final class Evacuation {
    private static final int SHORT_COPY_WORDS = 8;

    private final Memory memory;
    private final YoungSpace young;
    private final SemiSpace from;
    private final SemiSpace to;
    private final OldSpace old;
    private final RememberedSet remembered;
    private final RememberedSet toShared;
    private final boolean marking;
    private final IntStack unscanned;
    private long copiedBytes;
    private long promotedBytes;
    private boolean promotionFailed;

    /** While the old generation is being marked, promoted objects are born marked. */
    Evacuation(Spaces spaces, IntStack unscanned, boolean marking) {
        this.memory = spaces.memory();
        this.young = spaces.young();
        this.from = young.active();
        this.to = young.reserve();
        this.old = spaces.old().movable();
        this.remembered = spaces.toYoung();
        this.toShared = spaces.toShared();
        this.marking = marking;
        this.unscanned = unscanned;
    }

    void evacuateReferents(Roots roots) {
        roots.update(this::trace);
    }

    /** Where an object is once the evacuation is complete, or the null address if it was left behind. */
    int survivor(int address) {
        if (!Address.isYoung(address)) {
            return address;
        }
        int[] words = memory.words(address);
        int at = Address.offset(address);
        return Layout.isForwarded(words, at) ? Layout.forwardingAddress(words, at) : Address.NULL;
    }

    /** Copies all that the roots' objects reach, depth first so that a parent lies near its children. */
    Survival complete() {
        while (!unscanned.isEmpty()) {
            scan(unscanned.pop());
        }
        young.flip(copiedBytes);
        return new Survival(copiedBytes, promotedBytes, promotionFailed);
    }

    private void scan(int object) {
        int[] words = memory.words(object);
        int at = Address.offset(object);
        for (int slot = Layout.firstSlot(at), end = Layout.slotsEnd(words, at); slot < end; slot++) {
            if (from.contains(words[slot])) {
                int moved = evacuate(words[slot]);
                words[slot] = moved;
                if (Address.isOld(object) && !Address.isOld(moved)) {
                    remembered.add(memory.region(object), slot);
                }
            } else if (Address.isShared(words[slot]) && Address.isOld(object)) {
                toShared.add(memory.region(object), slot);
            }
        }
    }

    private int trace(int address) {
        return from.contains(address) ? evacuate(address) : address;
    }

    private int evacuate(int object) {
        int[] words = memory.words(object);
        int at = Address.offset(object);
        if (Layout.isForwarded(words, at)) {
            return Layout.forwardingAddress(words, at);
        }
        int size = Layout.sizeWords(words, at);
        int moved = place(object, size);
        copy(words, at, memory.words(moved), Address.offset(moved), size);
        if (Layout.references(words, at) > 0) {
            unscanned.push(moved);
        }
        Layout.forward(words, at, moved);
        return moved;
    }

    private int place(int object, int size) {
        int address = young.hasSurvivedOnce(object) ? Address.NULL : to.allocate(size, young.capacityRegions());
        if (address == Address.NULL) {
            address = old.allocate(size);
            if (address != Address.NULL) {
                if (marking) {
                    memory.mark(address);
                }
                promotedBytes += Address.bytes(size);
                return address;
            }
            promotionFailed = true;
            address = to.allocate(size, Address.SEMISPACE_REGIONS);
        }
        copiedBytes += Address.bytes(size);
        return address;
    }

    private static void copy(int[] source, int sourceAt, int[] target, int targetAt, int size) {
        if (size > SHORT_COPY_WORDS) {
            System.arraycopy(source, sourceAt, target, targetAt, size);
            return;
        }
        // Most objects are so small that the call to arraycopy would cost more than the copying.
        for (int word = 0; word < size; word += 2) {
            target[targetAt + word] = source[sourceAt + word];
            target[targetAt + word + 1] = source[sourceAt + word + 1];
        }
    }
}
