package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.hotspot.CycleOutput;
import io.heapflux.readers.hotspot.Figures;
import io.heapflux.readers.hotspot.ShenandoahCycles;
import io.heapflux.readers.hotspot.StopTheWorld;
import io.heapflux.readers.hotspot.Title;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes the steps of JDK 8's Shenandoah, which have the titles of the unified log, to the code that reads those. That
 * tells cycles apart by their GC ids, so they are numbered here, and the numbers are taken off the events again.
 */
final class ShenandoahSteps implements CycleOutput {
    /** A name comes before those that begin it. */
    private static final List<Title> TITLES = Stream.of(
                    "Pause Init Mark",
                    "Pause Final Mark",
                    "Pause Init Update Refs",
                    "Pause Final Update Refs",
                    "Pause Final Evac",
                    "Pause Init Traversal",
                    "Pause Final Traversal",
                    "Pause Degenerated GC (Outside of Cycle)",
                    "Pause Degenerated GC (Mark)",
                    "Pause Degenerated GC (Evacuation)",
                    "Pause Degenerated GC (Update Refs)",
                    "Pause Degenerated GC",
                    "Pause Full",
                    "Concurrent reset bitmaps",
                    "Concurrent reset",
                    "Concurrent marking",
                    "Concurrent precleaning",
                    "Concurrent cleanup",
                    "Concurrent evacuation",
                    "Concurrent update references",
                    "Concurrent traversal",
                    "Concurrent uncommit")
            .map(Title::parse)
            .toList();

    private static final Title OTHER_PAUSE = Title.parse("Pause Other");
    private static final Title OTHER_PHASE = Title.parse("Concurrent other");

    private final Figures figures = new Figures();
    private final Output output;
    private final ShenandoahCycles cycles;

    private long number;
    private boolean behindReset;
    private boolean announced;

    ShenandoahSteps(Output output) {
        this.output = output;
        this.cycles = new ShenandoahCycles(this);
    }

    /** Returns whether a bracket that begins with {@code Pause} or {@code Concurrent} is Shenandoah's. */
    static boolean isStep(Line line, int bracket, Collector collector) {
        Title title = titleAt(line, bracket + 1);
        boolean known = !title.equals(OTHER_PAUSE) && !title.equals(OTHER_PHASE);
        boolean stamped = Stamps.precede(line, bracket);
        if (collector == Collector.SHENANDOAH) {
            return known || stamped;
        }
        return known
                && collector == Collector.UNKNOWN
                && (stamped || (bracket == line.start() && line.endsWith(" ms]")));
    }

    static Title titleAt(Line line, int from) {
        for (Title title : TITLES) {
            if (line.has(from, title.name())) {
                return title;
            }
        }
        return line.has(from, "Pause ") ? OTHER_PAUSE : OTHER_PHASE;
    }

    void announceStep() {
        announced = true;
    }

    /** Returns whether the records are stamped at their end, as they are in a log that announces them. */
    boolean stampsEnds() {
        return announced;
    }

    /** Takes a line without brackets. */
    void remark(Line line, int from) {
        if (line.has(from, "Trigger: ")) {
            cycles.trigger(line, from);
        } else {
            cycles.detail(line, number, from);
        }
    }

    void step(Line line, Title title, @Nullable Usage heap, long durationNs) {
        figures.set(durationNs, heap);
        boolean reset = title.name().equals("Concurrent reset");
        if (reset || (title.name().equals("Pause Init Mark") && !behindReset)) {
            number++;
        }
        behindReset = reset;
        if (title.kind() == GcKind.full || title.kind() == GcKind.degenerated) {
            collect(line, title, heap, durationNs);
        } else if (title.name().startsWith("Pause ")) {
            cycles.pause(line, number, title, figures);
        } else if (!title.name().equals("Concurrent reset bitmaps") && !title.equals(OTHER_PHASE)) {
            cycles.phase(line, number, title, figures);
        }
    }

    void finish() {
        cycles.finish();
    }

    @Override
    public long nowNs() {
        return output.nowNs();
    }

    @Override
    public void add(GcCollection collection, long endNs, Origin origin) {
        collection.setGcId(null);
        output.add(collection, endNs, origin);
    }

    @Override
    public void add(Pause pause, Line line) {
        pause.setGcId(null);
        output.add(pause, line);
    }

    private void collect(Line line, Title title, @Nullable Usage heap, long durationNs) {
        GcCollection collection = StopTheWorld.collection(title.kind(), title.name(), NONE, null, durationNs);
        collection.setHeap(heap);
        collection.setFreedBytes(heap == null ? null : HeapSizes.freed(heap));
        cycles.beforeCollection(title, collection);
        number++;
        output.add(collection, output.nowNs(), line.origin());
    }
}
