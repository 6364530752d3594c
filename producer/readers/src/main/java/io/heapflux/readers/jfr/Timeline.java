package io.heapflux.readers.jfr;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a recording into time order. Each thread has a buffer of its own, so a file is in no such order. */
final class Timeline {
    /** More than a chunk of the default size can hold. It bounds the memory for any other. */
    private static final int MAX_PENDING = 60_000;

    /** A thread writes an event just after its end, by which time a flush or a new chunk can have begun. */
    private static final long WRITING_NS = 500_000_000;

    /** Among moments of one time, the order is that of these types. */
    enum Type {
        START,
        PAUSE,
        STALL,
        END,
        LOSS,
        FLUSH
    }

    record Moment(long timeNs, Type type, @Nullable Gc gc, Gc.@Nullable Span span) {}

    private static final Comparator<Moment> IN_TIME =
            Comparator.comparingLong(Moment::timeNs).thenComparing(Moment::type);

    private final JvmRun run;
    private final Map<Long, Gc> gcs = new LinkedHashMap<>();
    private final List<Moment> pending = new ArrayList<>();
    private @Nullable Gc latest;
    private long completeUpToNs;

    Timeline(JvmRun run) {
        this.run = run;
    }

    Gc gc(long id) {
        if (latest == null || latest.id != id) {
            latest = gcs.computeIfAbsent(id, Gc::new);
            if (gcs.size() > MAX_PENDING) {
                gcs.remove(gcs.keySet().iterator().next());
            }
        }
        return latest;
    }

    /** Returns the GC that starts now. Generational Shenandoah runs two under one id. */
    Gc startingGc(long id) {
        if (gc(id).before.used != Gc.UNKNOWN) {
            gcs.remove(id);
            latest = null;
        }
        return gc(id);
    }

    void add(long timeNs, Type type, @Nullable Gc gc, Gc.@Nullable Span span) {
        pending.add(new Moment(timeNs, type, gc, span));
        // A flush's own event comes only with the next flush.
        completeUpToNs = Math.max(completeUpToNs, type == Type.FLUSH ? timeNs : timeNs - WRITING_NS);
        if (pending.size() > MAX_PENDING) {
            pending.sort(IN_TIME);
            send(MAX_PENDING / 4);
        }
    }

    /** Returns the time up to which nothing is missing, provided that the JVM has just flushed all its buffers. */
    long completeUpToNs() {
        return completeUpToNs;
    }

    /** Sends all up to a time before which nothing more can turn up. */
    void releaseUpTo(long timeNs) {
        pending.sort(IN_TIME);
        int count = 0;
        while (count < pending.size() && pending.get(count).timeNs() <= timeNs) {
            count++;
        }
        send(count);
    }

    /** Sends the rest, but for a last GC whose figures the recording cuts off. */
    void finish() {
        pending.sort(IN_TIME);
        Moment last = pending.isEmpty() ? null : pending.get(pending.size() - 1);
        boolean cutOff = last != null
                && last.type() == Type.END
                && last.gc() != null
                && last.gc().isCutOff();
        send(pending.size() - (cutOff ? 1 : 0));
        pending.clear();
        run.finish();
    }

    private void send(int count) {
        List<Moment> due = pending.subList(0, count);
        for (Moment moment : due) {
            run.accept(moment);
            if (moment.type() == Type.END && moment.gc() != null) {
                gcs.remove(moment.gc().id, moment.gc());
                latest = null;
            }
        }
        due.clear();
    }
}
