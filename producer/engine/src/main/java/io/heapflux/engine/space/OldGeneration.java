package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;
import io.heapflux.schemas.events.AllocatorSnapshot;
import java.util.Arrays;
import java.util.List;

/** The spaces that are marked and swept: a heap's old generation, or all of a shared heap. */
public record OldGeneration(Memory memory, OldSpace movable, HugeSpace huge, OldSpace nonMovable) {
    /** The prefix goes before Ark's name for each space. */
    public static OldGeneration create(String prefix, Memory memory) {
        return new OldGeneration(
                memory,
                new OldSpace(prefix + "OldSpace", memory),
                new HugeSpace(prefix + "HugeObjectSpace", memory),
                new OldSpace(prefix + "NonMovableSpace", memory));
    }

    public List<SweptSpace> spaces() {
        return List.of(movable, huge, nonMovable);
    }

    public long usedBytes() {
        return movable.usedBytes() + huge.usedBytes() + nonMovable.usedBytes();
    }

    /** Returns zeroed room for an object that is born old, or the null address if there is none. */
    public int allocate(int words, boolean mayMove) {
        if (HugeSpace.isHuge(words)) {
            return huge.allocate(words);
        }
        int address = (mayMove ? movable : nonMovable).allocate(words);
        if (address != Address.NULL) {
            Arrays.fill(memory.words(address), Address.offset(address), Address.offset(address) + words, 0);
        }
        return address;
    }

    /** The free-list entries that allocation has looked at so far. */
    public long searchCount() {
        return movable.searchCount() + nonMovable.searchCount();
    }

    public void sweep() {
        spaces().forEach(SweptSpace::sweep);
    }

    public AllocatorSnapshot snapshot() {
        return OldSpace.snapshot(List.of(movable, nonMovable));
    }
}
