package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes events of the pauses that give the heap before and after, and counts nested ones once. JDK 11's Serial and CMS
 * log a full pause inside the young pause that turned into it, and CMS a young pause inside its remark.
 */
final class Pauses {
    private final Header header;
    private final RunClock clock;
    private final RunOutput output;
    private final PauseDetails details;

    private long highestId = NONE;
    private long startedYoungId = NONE;
    private boolean heldFullIsNested;
    private long freedInsideRemark;
    private long committedBytes = BAD;
    private boolean sawYoung;
    private boolean sawGenerations;

    Pauses(Header header, RunClock clock, RunOutput output, PauseDetails details) {
        this.header = header;
        this.clock = clock;
        this.output = output;
        this.details = details;
    }

    /** Notes the id of a line, after the line was read. */
    void sawId(long gcId) {
        highestId = Math.max(highestId, gcId);
    }

    long highestId() {
        return highestId;
    }

    void start(long gcId, Title title) {
        if (title.kind() == GcKind.young) {
            startedYoungId = gcId;
        }
    }

    void endCollection(Line line, long gcId, Title title, Figures figures, Cycles cycles) {
        GcCollection collection =
                StopTheWorld.collection(title.kind(), title.name(), gcId, title.cause(), figures.durationNs);
        collection.setHeap(figures.usage());
        collection.setFreedBytes(figures.freedBytes());
        collection.setFailures(title.failures());

        GcCollection inner = output.heldCollection();
        if (title.kind() == GcKind.young && inner != null && isFullWithId(inner, gcId + 1)) {
            enclose(line, collection, inner);
            return;
        }
        details.describe(collection, gcId);
        trackCommitted(collection.getHeap());
        if ("CMS Final Remark".equals(title.cause())) {
            header.infer(Collector.CMS);
            collection.setPauseNs(null);
            freedInsideRemark = figures.hasSizes() ? Math.max(0, figures.usedBefore - figures.usedAfter) : 0;
        }
        sawYoung |= title.kind() == GcKind.young;
        sawGenerations |= !collection.getSpaces().isEmpty();
        // A plain log has no start lines, but the id that it skips gives the enclosing pause away.
        heldFullIsNested = title.kind() == GcKind.full
                && nestsFullPauses()
                && (startedYoungId == gcId - 1 || (highestId != NONE && highestId == gcId - 2));
        startedYoungId = NONE;
        cycles.beforeCollection(title, collection);
        output.add(collection, clock.nowNs(), line.origin());
    }

    void endCyclePause(Line line, Pause pause, Figures figures) {
        Long freedBytes = figures.freedBytes();
        pause.setHeap(figures.usage());
        pause.setFreedBytes(freedBytes == null ? null : Math.max(0, freedBytes - freedInsideRemark));
        freedInsideRemark = 0;
        trackCommitted(pause.getHeap());
        output.add(pause, line);
    }

    /** Returns whether the held collection is only the inner part of a pause whose end has not been read. */
    boolean awaitsEnclosingPause() {
        GcCollection held = output.heldCollection();
        return heldFullIsNested && held != null && held.getKind() == GcKind.full;
    }

    boolean lackedGenerations() {
        return sawYoung && !sawGenerations;
    }

    boolean nestsFullPauses() {
        return header.collector == Collector.SERIAL
                || header.collector == Collector.CMS
                || header.collector == Collector.UNKNOWN;
    }

    private static boolean isFullWithId(GcCollection collection, long gcId) {
        return collection.getKind() == GcKind.full && Long.valueOf(gcId).equals(collection.getGcId());
    }

    /** Makes one full collection of the two, with the outer's time and sizes. */
    private void enclose(Line line, GcCollection outer, GcCollection inner) {
        outer.setKind(GcKind.full);
        outer.setName(inner.getName());
        Long outerId = outer.getGcId();
        details.describe(outer, outerId == null ? NONE : outerId);
        List<String> failures = new ArrayList<>(inner.getFailures());
        failures.addAll(outer.getFailures());
        outer.setFailures(failures);
        outer.setPhases(inner.getPhases());
        Usage heap = outer.getHeap();
        Usage innerHeap = inner.getHeap();
        if (heap != null && innerHeap != null) {
            heap.setCommittedBeforeBytes(innerHeap.getCommittedBeforeBytes());
        }
        trackCommitted(heap);
        heldFullIsNested = false;
        output.replaceHeld(outer, line);
    }

    /** The heap is resized mostly in pauses, so the last size still holds unless more than that is in use. */
    private void trackCommitted(@Nullable Usage heap) {
        if (heap == null) {
            return;
        }
        long previous =
                committedBytes == BAD && header.collector == Collector.G1 ? header.initialBytes : committedBytes;
        Long usedBefore = heap.getUsedBeforeBytes();
        if (heap.getCommittedBeforeBytes() == null && usedBefore != null && previous >= usedBefore) {
            heap.setCommittedBeforeBytes(previous);
        }
        Long committedAfter = heap.getCommittedAfterBytes();
        committedBytes = committedAfter == null ? BAD : committedAfter;
    }
}
