package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.RememberedSet;
import io.heapflux.engine.space.OldGeneration;
import io.heapflux.engine.space.Space;
import io.heapflux.engine.space.YoungSpace;
import java.util.List;

/** The spaces of one heap, the memory under them, and the old slots that refer out of the old generation. */
public record Spaces(
        Memory memory, YoungSpace young, OldGeneration old, RememberedSet toYoung, RememberedSet toShared) {
    public static Spaces create(Memory memory, long semispaceBytes) {
        return new Spaces(
                memory,
                new YoungSpace(memory, semispaceBytes),
                OldGeneration.create("", memory),
                RememberedSet.toYoung(),
                RememberedSet.toShared());
    }

    public List<Space> all() {
        return List.of(young, old.movable(), old.huge(), old.nonMovable());
    }

    public long usedBytes() {
        return young.usedBytes() + old.usedBytes();
    }

    public long committedBytes() {
        return all().stream().mapToLong(Space::committedBytes).sum();
    }

    /** Notes that a slot of an old object holds this referent, if some collection has to know. */
    void remember(int object, int slot, int referent) {
        if (Address.isYoung(referent)) {
            toYoung.add(memory.region(object), slot);
        } else if (Address.isShared(referent)) {
            toShared.add(memory.region(object), slot);
        }
    }
}
