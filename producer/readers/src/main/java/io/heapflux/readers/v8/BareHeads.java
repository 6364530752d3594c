package io.heapflux.readers.v8;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Heads that may yet get their pairs. V8 writes the two parts of an nvp record apart, so those of processes or workers
 * that share an output arrive mixed. The pairs tell how large the previous GC left the heap, which shows whose they are.
 */
final class BareHeads {
    private static final int MAX_HEADS = 64;

    record Bare(String isolate, long uptimeNs) {}

    private final Isolates isolates;
    private final Deque<Bare> newestFirst = new ArrayDeque<>();

    BareHeads(Isolates isolates) {
        this.isolates = isolates;
    }

    void add(String isolate, long uptimeNs) {
        if (newestFirst.size() == MAX_HEADS) {
            newestFirst.removeLast();
        }
        newestFirst.push(new Bare(isolate, uptimeNs));
    }

    /** Removes and returns the head whose heap fits, or else the newest. */
    @Nullable
    Bare take(long previousUsedBytes) {
        for (Bare head : newestFirst) {
            Isolate isolate = isolates.find(head.isolate());
            if (isolate == null ? previousUsedBytes == 0 : isolate.continuesWith(head.uptimeNs(), previousUsedBytes)) {
                newestFirst.remove(head);
                return head;
            }
        }
        return newestFirst.poll();
    }
}
