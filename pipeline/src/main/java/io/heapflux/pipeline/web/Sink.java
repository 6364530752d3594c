package io.heapflux.pipeline.web;

/** Takes the records of a topic in any order, and says when it has enough of them. */
public interface Sink<T> {
    /** Takes a record, with its offset and the time at which it was published. */
    void add(T record, long offset, long writtenMs);

    /** Returns false to spare the decoding of a record. */
    default boolean wants(String key, long offset) {
        return true;
    }

    default boolean wantsEarlier() {
        return true;
    }

    default boolean wantsLater() {
        return true;
    }
}
