package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.RememberedSet;
import io.heapflux.engine.space.HugeSpace;
import io.heapflux.engine.space.OldSpace;
import io.heapflux.engine.space.Space;
import io.heapflux.engine.space.SweptSpace;
import io.heapflux.engine.space.YoungSpace;
import java.util.List;

/** The spaces of one heap, and the memory under them. */
public record Spaces(Memory memory, RememberedSet remembered, YoungSpace young, OldSpace old, HugeSpace huge) {
    public static Spaces create(long semispaceBytes, long oldCapacityBytes) {
        Memory memory = new Memory(oldCapacityBytes);
        return new Spaces(
                memory,
                new RememberedSet(),
                new YoungSpace(memory, semispaceBytes),
                new OldSpace(memory),
                new HugeSpace(memory));
    }

    public List<Space> all() {
        return List.of(young, old, huge);
    }

    public List<SweptSpace> oldGeneration() {
        return List.of(old, huge);
    }

    public long oldGenerationBytes() {
        return old.usedBytes() + huge.usedBytes();
    }

    public long usedBytes() {
        return young.usedBytes() + oldGenerationBytes();
    }
}
