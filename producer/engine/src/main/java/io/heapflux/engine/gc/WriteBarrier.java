package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import org.jspecify.annotations.Nullable;

/** One thread's stores into objects that are not young. It tells the remembered sets and the concurrent marker. */
public final class WriteBarrier {
    private static final int BUFFER_ENTRIES = 256;

    private final Spaces spaces;
    private final IntStack overwritten = new IntStack();

    /** Changed only while the thread is stopped. */
    private @Nullable ConcurrentMarking marking;

    public WriteBarrier(Spaces spaces) {
        this.spaces = spaces;
    }

    public void store(int object, int[] words, int slot, int referent) {
        if (Address.isOld(object)) {
            keepAlive(words[slot]);
            spaces.remember(object, slot, referent);
        } else if (referent != Address.NULL && !Address.isShared(referent)) {
            throw new IllegalArgumentException("A shared object can refer only to shared objects");
        }
        words[slot] = referent;
    }

    /** Makes the marking in progress, if any, treat an object as part of its snapshot. */
    public void keepAlive(int address) {
        // A mark that is read too early only costs an entry.
        if (marking != null && Address.isOld(address) && !spaces.memory().isMarked(address)) {
            overwritten.push(address);
            if (overwritten.size() == BUFFER_ENTRIES) {
                marking.addOverwritten(overwritten);
            }
        }
    }

    /** Hands the buffer to the marking that it served until now. */
    public void serve(@Nullable ConcurrentMarking next) {
        if (marking != null) {
            marking.addOverwritten(overwritten);
        }
        marking = next;
    }
}
