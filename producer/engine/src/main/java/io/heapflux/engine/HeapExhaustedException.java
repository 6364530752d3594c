package io.heapflux.engine;

/** An object does not fit even after a compacting collection. The heap is intact and can still be used. */
public final class HeapExhaustedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    HeapExhaustedException(long requestedBytes, long usedBytes, long maxHeapBytes) {
        super("The heap has no room for an object of " + requestedBytes + " bytes: " + usedBytes
                + " bytes are in use, and even compaction left too little of its " + maxHeapBytes + " bytes");
    }
}
