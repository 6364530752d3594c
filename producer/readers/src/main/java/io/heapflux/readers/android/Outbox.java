package io.heapflux.readers.android;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Stall;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds a collection back while a wait line may still show that it was blocking: ART logs a wait after the collection
 * that it waited for. Later events queue behind it, so their order does not depend on when it is released.
 */
final class Outbox implements Consumer<Event> {
    /** The waiting threads wake at once, so their lines follow well within this time and this many lines. */
    private static final long HOLD_NS = 1_000_000_000L;

    private static final int HOLD_LINES = 200;
    /** Stamps are cut to milliseconds, and a thread needs a moment from its wait to its line. */
    private static final long SLACK_NS = 2_000_000;

    private static final class Entry {
        final Event event;
        final long line;
        boolean held;

        Entry(Event event, long line, boolean held) {
            this.event = event;
            this.line = line;
            this.held = held;
        }
    }

    private final Consumer<Event> sink;
    private final Deque<Entry> queue = new ArrayDeque<>();
    /** The held collection of each run. */
    private final Map<String, Entry> heldOfRun = new HashMap<>();

    private long lines;

    Outbox(Consumer<Event> sink) {
        this.sink = sink;
    }

    @Override
    public void accept(Event event) {
        Entry earlier = heldOfRun.isEmpty() ? null : heldOfRun.get(event.getRun());
        Stall wait = event.getStall();
        if (earlier != null && (wait == null || markIfAwaited(earlier.event, wait, event.getEndNs()))) {
            release(earlier);
        }
        GcCollection gc = event.getCollection();
        Entry entry = new Entry(event, lines, gc != null && !gc.getBlocking());
        if (entry.held) {
            heldOfRun.put(event.getRun(), entry);
        }
        queue.add(entry);
        drain();
    }

    private static boolean markIfAwaited(Event collection, Stall wait, @Nullable Long waitEndNs) {
        Long endNs = collection.getEndNs();
        boolean awaited = endNs == null || waitEndNs == null || waitEndNs - wait.getDurationNs() <= endNs + SLACK_NS;
        Objects.requireNonNull(collection.getCollection()).setBlocking(awaited);
        return awaited;
    }

    /** Hears of every line of the log, with its time or {@code NONE}. */
    void pass(long timeNs) {
        lines++;
        for (Entry first = queue.peek(); first != null && isOverdue(first, timeNs); first = queue.peek()) {
            release(first);
            drain();
        }
    }

    private boolean isOverdue(Entry entry, long timeNs) {
        Long endNs = entry.event.getEndNs();
        return lines - entry.line > HOLD_LINES || (timeNs != NONE && endNs != null && timeNs - endNs > HOLD_NS);
    }

    void flush() {
        queue.forEach(entry -> entry.held = false);
        heldOfRun.clear();
        drain();
    }

    private void release(Entry entry) {
        entry.held = false;
        heldOfRun.remove(entry.event.getRun());
    }

    private void drain() {
        while (!queue.isEmpty() && !queue.getFirst().held) {
            sink.accept(queue.removeFirst().event);
        }
    }
}
