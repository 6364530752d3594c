package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.CycleOutput;
import io.heapflux.readers.hotspot.Figures;
import io.heapflux.readers.hotspot.ShenandoahCycles;
import io.heapflux.readers.hotspot.StopTheWorld;
import io.heapflux.readers.hotspot.Title;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Passes the steps of JDK 8's Shenandoah, which have the titles of the unified log, to the code that reads those. That
 * tells cycles apart by their GC ids, so they are numbered here, and the numbers are taken off the events again.
 */
final class ShenandoahSteps implements CycleOutput {
    private static final String[] EVIDENT = {
        "[Pause Init ",
        "[Pause Final ",
        "[Pause Degenerated GC",
        "[Pause Full",
        "[Concurrent reset",
        "[Concurrent marking",
        "[Concurrent cleanup",
        "[Concurrent evacuation",
        "[Concurrent update references"
    };

    private final TextCache<Title> titles = new TextCache<>(Title::parse);
    private final Quantities quantities = new Quantities();
    private final Figures figures = new Figures();
    private final Output output;
    private final ShenandoahCycles cycles;

    private long number;
    private boolean behindReset;

    ShenandoahSteps(Output output) {
        this.output = output;
        this.cycles = new ShenandoahCycles(this);
    }

    /** Returns whether a bracket can only be Shenandoah's. */
    static boolean isEvident(Line line, int bracket) {
        return line.hasAny(bracket, EVIDENT)
                && (line.indexOf(" ms]", bracket) > 0 || line.indexOf(", start]", bracket) > 0);
    }

    /** Takes a line without brackets. */
    void remark(Line line, int from) {
        if (line.has(from, "Trigger: ")) {
            cycles.trigger(line, from);
        } else {
            cycles.detail(line, number, from);
        }
    }

    /** Takes the text of a bracket such as {@code [Concurrent cleanup 1613M->1361M(1636M), 0.092 ms]}. */
    void step(Line line, int from, int close, long durationNs) {
        int titleEnd = from;
        while (titleEnd < close && line.at(titleEnd) != ',' && !line.isDigit(titleEnd)) {
            titleEnd++;
        }
        Title title = titles.get(line, from, line.trimmedEnd(from, titleEnd));
        Usage heap = quantities.change(line, titleEnd);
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
        } else if (!title.name().equals("Concurrent reset bitmaps")) {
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
