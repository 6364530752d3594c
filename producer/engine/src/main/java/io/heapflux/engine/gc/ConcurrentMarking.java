package io.heapflux.engine.gc;

import io.heapflux.engine.memory.IntStack;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One marking of the old generation while the mutators run, by snapshot at the beginning: all that was reachable in
 * the first pause gets marked, because write barriers hand over each reference that they overwrite. Objects that
 * enter the old generation meanwhile are born marked.
 *
 * <p>Whoever holds the lock owns the mark bits. Pauses and allocation in the old generation take it by {@link #suspend}.
 */
public final class ConcurrentMarking {
    /** The objects between two looks for a suspension, which is a few microseconds of work. */
    private static final int SLICE_OBJECTS = 128;

    private final Marker marker;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition resumed = lock.newCondition();
    private final CountDownLatch done = new CountDownLatch(1);

    /** Guarded by itself. */
    private final IntStack overwritten = new IntStack();

    private volatile boolean suspended;
    private boolean failed;
    private long backgroundNs;
    private long assistNs;

    ConcurrentMarking(Marker marker) {
        this.marker = marker;
    }

    public void start(Executor executor) {
        try {
            executor.execute(() -> work(true));
        } catch (RejectedExecutionException e) {
            // The final pause marks whatever is left, which is then everything.
            done.countDown();
        }
    }

    /** Returns when marking is done. The caller marks, unless the background thread is at it. */
    public void assist() {
        work(false);
    }

    public void await() throws InterruptedException {
        done.await();
    }

    public boolean isDone() {
        return done.getCount() == 0;
    }

    /** Only the holder of the heap's lock calls this, so there is one suspension at a time. */
    @SuppressWarnings("LockNotBeforeTry") // The caller resumes in a finally block.
    public void suspend() {
        suspended = true;
        lock.lock();
    }

    public void resume() {
        suspended = false;
        resumed.signalAll();
        lock.unlock();
    }

    public void cancel() {
        done.countDown();
    }

    /** Takes over the contents of a write barrier's buffer. Any thread may call it. */
    void addOverwritten(IntStack buffer) {
        synchronized (overwritten) {
            while (!buffer.isEmpty()) {
                overwritten.push(buffer.pop());
            }
        }
    }

    /** Marks what is left, in the final pause, once every barrier has handed over its buffer. */
    Marker complete() {
        if (failed) {
            throw new IllegalStateException("Concurrent marking was cut short");
        }
        shadeOverwritten();
        marker.drain();
        return marker;
    }

    /** Adds the time spent marking between the pauses. It is real time, since a heap's clock need not be thread-safe. */
    public void addTimeTo(PhaseTimer timer) {
        timer.add(GcPhase.BACKGROUND_MARK, backgroundNs);
        timer.add(GcPhase.MARK, assistNs);
    }

    private void work(boolean inBackground) {
        lock.lock();
        try {
            while (!isDone()) {
                if (suspended) {
                    resumed.awaitUninterruptibly();
                } else {
                    markUntilSuspended(inBackground);
                }
            }
        } finally {
            done.countDown();
            lock.unlock();
        }
    }

    private void markUntilSuspended(boolean inBackground) {
        long startNs = System.nanoTime();
        boolean finished = false;
        // If the host runs out of memory here a grey object may be lost, and sweeping would then free live ones.
        failed = true;
        while (!finished && !suspended && !isDone()) {
            finished = marker.drain(SLICE_OBJECTS) && !shadeOverwritten();
        }
        failed = false;
        long elapsedNs = System.nanoTime() - startNs;
        backgroundNs += inBackground ? elapsedNs : 0;
        assistNs += inBackground ? 0 : elapsedNs;
        if (finished) {
            done.countDown();
        }
    }

    private boolean shadeOverwritten() {
        synchronized (overwritten) {
            boolean any = !overwritten.isEmpty();
            while (!overwritten.isEmpty()) {
                marker.shade(overwritten.pop());
            }
            return any;
        }
    }
}
