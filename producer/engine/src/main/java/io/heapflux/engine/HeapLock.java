package io.heapflux.engine;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Guards a heap's spaces, policy and events. A collector holds it for a whole pause, so a thread becomes safe before
 * it waits for it. A shared heap's lock is taken before those of its heaps, and those in the order of their creation.
 */
@SuppressWarnings("LockNotBeforeTry") // Callers pair these methods in finally blocks.
final class HeapLock {
    private final ReentrantLock lock = new ReentrantLock();
    private boolean closed;
    private boolean broken;

    /** Enters the engine and takes the lock of a heap that can be used. */
    void enter() {
        enterInAnyState();
        if (!isUsable()) {
            IllegalStateException refusal = refusal();
            exit();
            throw refusal;
        }
    }

    void enterInAnyState() {
        HostThread.current().enterEngine();
        lock.lock();
    }

    void exit() {
        lock.unlock();
        HostThread.current().leaveEngine();
    }

    void run(Runnable action) {
        enter();
        try {
            action.run();
        } finally {
            exit();
        }
    }

    <T> T call(Supplier<T> action) {
        enter();
        try {
            return action.get();
        } finally {
            exit();
        }
    }

    /** For a thread that is inside the engine already. */
    void acquire() {
        lock.lock();
    }

    void release() {
        lock.unlock();
    }

    boolean isUsable() {
        return !closed && !broken;
    }

    void requireUsable() {
        if (!isUsable()) {
            throw refusal();
        }
    }

    boolean isClosed() {
        return closed;
    }

    void markClosed() {
        closed = true;
    }

    /** Says that a collection was cut short, as when the host ran out of memory, or failed verification. */
    void markBroken() {
        broken = true;
    }

    String endReason(String ifIntact) {
        return broken ? "collection failed" : ifIntact;
    }

    private IllegalStateException refusal() {
        return new IllegalStateException(
                closed ? "The heap is closed" : "The heap cannot be used, because a collection failed");
    }
}
