package io.heapflux.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's side of the safepoint protocol, for all the heaps that it is attached to.
 *
 * <p>A thread is <em>safe</em> while it is parked or inside the engine, which includes waiting for a heap's lock. It
 * then holds no address, except under that lock, and it stays safe for as long as any collector wants it stopped.
 */
final class HostThread {
    private static final ThreadLocal<HostThread> CURRENT = ThreadLocal.withInitial(HostThread::new);

    /** A thread that ends without detaching notifies no one. */
    private static final long LIVENESS_CHECK_MS = 10;

    private final Thread thread = Thread.currentThread();

    // Guarded by this object's monitor. Only the thread itself changes the list.
    private final List<Mutator> mutators = new ArrayList<>();
    private int stopRequests;
    private boolean safe;

    // Only the thread itself uses these.
    private boolean inEngine;
    private boolean parked;
    private @Nullable Throwable callbackFailure;

    private HostThread() {}

    static HostThread current() {
        return CURRENT.get();
    }

    Thread thread() {
        return thread;
    }

    boolean isAnotherLiveThread() {
        return !thread.equals(Thread.currentThread()) && thread.isAlive();
    }

    synchronized void adopt(Mutator mutator) {
        mutators.add(mutator);
    }

    /** Stops at a safepoint until every collector has finished. */
    void stop() {
        becomeSafe();
        becomeRunning();
    }

    void enterEngine() {
        requireOutsideEngine();
        inEngine = true;
        becomeSafe();
    }

    /** Throws what a callback threw meanwhile. */
    void leaveEngine() {
        inEngine = false;
        // A thread that closes its last mutator while parked has none left to unpark with.
        parked = parked && !mutators.stream().allMatch(Mutator::isClosed);
        if (!parked) {
            becomeRunning();
        }
        Throwable failure = callbackFailure;
        callbackFailure = null;
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }

    /** Runs the embedder's code. Its failure waits until the thread leaves the engine, so it cuts nothing short. */
    void callBack(Runnable callback) {
        try {
            callback.run();
        } catch (RuntimeException | Error e) {
            if (callbackFailure == null) {
                callbackFailure = e;
            }
        }
    }

    void park() {
        parked = true;
        becomeSafe();
    }

    void unpark() {
        requireOutsideEngine();
        if (!parked) {
            throw new IllegalStateException("The thread is not parked");
        }
        parked = false;
        becomeRunning();
    }

    synchronized void requestStop() {
        stopRequests++;
        mutators.forEach(Mutator::requestStop);
    }

    synchronized void awaitSafe() {
        boolean interrupted = false;
        while (!safe && thread.isAlive()) {
            interrupted |= waitIsInterrupted(LIVENESS_CHECK_MS);
        }
        restore(interrupted);
    }

    synchronized void withdrawStop() {
        stopRequests--;
        notifyAll();
    }

    private void requireOutsideEngine() {
        if (inEngine) {
            throw new IllegalStateException("A listener or finalizer must not call a heap");
        }
    }

    private synchronized void becomeSafe() {
        for (int index = 0; index < mutators.size(); index++) {
            mutators.get(index).setUsable(false);
        }
        safe = true;
        if (stopRequests != 0) {
            notifyAll();
        }
    }

    private synchronized void becomeRunning() {
        boolean interrupted = false;
        while (stopRequests != 0) {
            interrupted |= waitIsInterrupted(0);
        }
        safe = false;
        mutators.removeIf(Mutator::isClosed);
        for (int index = 0; index < mutators.size(); index++) {
            mutators.get(index).setUsable(true);
        }
        restore(interrupted);
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private synchronized boolean waitIsInterrupted(long timeoutMs) {
        try {
            wait(timeoutMs);
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }

    private static void restore(boolean interrupted) {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
