package io.heapflux.cli.io;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventBlock;
import io.heapflux.schemas.log.EventSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Passes events to a sink on a second thread, in order, so that reading and folding each have a core. */
public final class Handoff implements EventSink {
    private static final int PARCEL_EVENTS = 256;
    private static final int MAX_PARCELS = 6;
    private static final int LARGE_BLOCK_BYTES = 1 << 20;
    private static final int HUGE_BLOCK_BYTES = 4 << 20;

    private final EventSink sink;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(task -> new Thread(task, "fold"));
    private final Queue<CompletableFuture<?>> underWay = new ArrayDeque<>();
    /** Each parcel depends on the one before it, so none reaches the sink after a failure. */
    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

    private List<Event> parcel = new ArrayList<>();

    private Handoff(EventSink sink) {
        this.sink = sink;
    }

    /**
     * Runs a reading on this thread, and returns its result once the sink has had all that it read. The sink's failure
     * comes as a {@code CompletionException}. It beats the reading's, because it lies earlier in the input.
     */
    public static <T> T feed(EventSink sink, Function<EventSink, T> reading) {
        Handoff handoff = new Handoff(sink);
        try {
            return reading.apply(handoff);
        } finally {
            handoff.finish();
        }
    }

    @Override
    public void accept(Event event) {
        parcel.add(event);
        if (parcel.size() == PARCEL_EVENTS) {
            sendParcel();
        }
    }

    @Override
    public void acceptBlock(EventBlock block) {
        sendParcel();
        send(() -> sink.acceptBlock(block));
        if (block.length() > LARGE_BLOCK_BYTES) {
            awaitAllBut(block.length() > HUGE_BLOCK_BYTES ? 0 : 1);
        }
    }

    private void sendParcel() {
        List<Event> events = parcel;
        if (!events.isEmpty()) {
            parcel = new ArrayList<>(PARCEL_EVENTS);
            send(() -> events.forEach(sink));
        }
    }

    private void send(Runnable delivery) {
        last = last.thenRunAsync(delivery, worker);
        underWay.add(last);
        if (underWay.size() > MAX_PARCELS) {
            // Waking for each free place would cost a system call a parcel.
            awaitAllBut(MAX_PARCELS / 2);
        }
    }

    private void awaitAllBut(int parcels) {
        while (underWay.size() > parcels) {
            CompletableFuture<?> oldest = underWay.remove();
            if (underWay.size() == parcels) {
                oldest.join();
            }
        }
    }

    private void finish() {
        try {
            sendParcel();
            last.join();
        } finally {
            worker.shutdown();
        }
    }
}
