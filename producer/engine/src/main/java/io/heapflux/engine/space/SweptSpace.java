package io.heapflux.engine.space;

import java.util.function.IntConsumer;

/** A space of the old generation, whose objects are freed where they lie. */
public interface SweptSpace extends Space {
    /** Returns the address of room for an object, or the null address if the old generation is full. */
    int allocate(int words);

    /** Frees each object that is not marked, and releases the regions that become empty. */
    void sweep();

    void forEachObject(IntConsumer visitor);
}
