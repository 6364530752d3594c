package io.heapflux.engine.space;

/** A part of the heap with one way of managing memory. Spaces are changed under the heap's lock. */
public interface Space {
    /** Ark's name for it. */
    String name();

    /** The sizes of its objects, live or not, without the slack of the slots or pages that hold them. */
    long usedBytes();

    long committedBytes();
}
