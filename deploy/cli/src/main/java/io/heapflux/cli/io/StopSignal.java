package io.heapflux.cli.io;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns the first Ctrl-C or SIGTERM into a request to finish. A second one ends the process at once. */
public final class StopSignal {
    private static final int INTERRUPTED_STATUS = 130;

    private final CompletableFuture<Boolean> raised = new CompletableFuture<>();
    private final CountDownLatch latch = new CountDownLatch(1);
    private boolean signalled;

    private StopSignal() {}

    /**
     * A shutdown hook could not let the command end with its own status. The supported way to do that is the JDK's
     * {@code sun.misc.Signal}, which javac warns of whenever source names it.
     */
    public static StopSignal install() {
        StopSignal stop = new StopSignal();
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object handler = Proxy.newProxyInstance(
                    StopSignal.class.getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, args) -> {
                        stop.onSignal();
                        return null;
                    });
            for (String name : List.of("INT", "TERM", "HUP")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java cannot handle signals", e);
        }
        return stop;
    }

    private synchronized void onSignal() {
        if (signalled) {
            System.exit(INTERRUPTED_STATUS);
        }
        signalled = true;
        raise();
    }

    public void raise() {
        raised.complete(true);
        latch.countDown();
    }

    public boolean isRaised() {
        return raised.isDone();
    }

    public void await() {
        raised.join();
    }

    /** Returns whether it was raised within this time. */
    public boolean await(Duration limit) throws InterruptedException {
        return latch.await(limit.toNanos(), TimeUnit.NANOSECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for the action.
    public void onStop(Runnable action) {
        raised.thenRun(action);
    }
}
