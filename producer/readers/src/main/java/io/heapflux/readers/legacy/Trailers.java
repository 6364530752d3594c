package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.hotspot.Cycle;
import io.heapflux.readers.legacy.Label.Role;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Usage;
import org.jspecify.annotations.Nullable;

/** Adds to the last pause what the JVM writes behind its closing time: G1's phases and sizes, and the CPU times. */
final class Trailers {
    private static final int PHASE_INDENT = 3;

    private final Quantities quantities = new Quantities();
    private final Output output;
    private final HeapSizes sizes;
    private final Banner banner;

    private @Nullable GcCollection collection;
    private @Nullable Pause pause;
    private boolean awaitsSizes;
    private boolean g1Details;

    /** Someone has filtered the details out of the log, so no pause need wait for them. */
    private boolean lostDetails;

    Trailers(Output output, HeapSizes sizes, Banner banner) {
        this.banner = banner;
        this.output = output;
        this.sizes = sizes;
    }

    void follow(GcCollection ended, boolean ofG1) {
        lostDetails |= collection != null && collection.getHeap() == null;
        collection = ended;
        pause = null;
        g1Details |= ofG1 && ended.getHeap() == null;
        awaitsSizes = ofG1 && g1Details && !lostDetails;
    }

    void follow(Pause ended) {
        collection = null;
        pause = ended;
        awaitsSizes = false;
    }

    /** Returns whether the held pause is one of G1 whose sizes are still to come. */
    boolean awaitsSizes() {
        return awaitsSizes && output.isHolding();
    }

    /** Reads {@code 0.01 sys=0.00, real=0.00 secs]}, the last thing said of a pause. */
    void readCpu(Line line, int from) {
        if (!output.isHolding()) {
            return;
        }
        long userNs = quantities.duration(line, from, Quantities.SECOND_NS);
        long systemNs = quantities.duration(line, quantities.next() + " sys=".length(), Quantities.SECOND_NS);
        long realNs = quantities.duration(line, quantities.next() + ", real=".length(), Quantities.SECOND_NS);
        CpuTime cpu = userNs == BAD || systemNs == BAD || realNs == BAD ? null : new CpuTime(userNs, systemNs, realNs);
        if (collection != null) {
            collection.setCpu(cpu);
        } else if (pause != null) {
            pause.setCpu(cpu);
        }
        output.release();
    }

    void readG1Detail(Line line, int bracket, Label label) {
        GcCollection held = collection;
        int labelEnd = label.end(bracket);
        if (held == null || !output.isHolding()) {
            return;
        }
        if (label.role() == Role.G1_PHASE) {
            long durationNs = quantities.duration(line, line.skipSpaces(labelEnd + 1), Quantities.MILLISECOND_NS);
            boolean outermost =
                    line.at(bracket - PHASE_INDENT - 1) != ' ' || line.at(bracket - PHASE_INDENT - 2) != ' ';
            if (durationNs != BAD && outermost && held.getPhases().size() < Cycle.MAX_PHASES) {
                held.getPhases().add(new Phase(label.text(), durationNs));
            }
        } else if (label.role() == Role.CLASSES) {
            Usage usage = line.has(bracket - 3, "], ") ? quantities.change(line, labelEnd + 2) : null;
            if (usage != null && held.getSpaces().size() == 3) {
                held.getSpaces().add(PauseRecord.classSpace(label, usage));
            }
        } else if (line.isTerminated() || (held.getKind() != GcKind.full && line.endsWith("]"))) {
            readSizes(held, line, labelEnd);
        }
    }

    /** JDK 6 gives the heap alone, and later ones Eden and the survivors before it. */
    private void readSizes(GcCollection held, Line line, int from) {
        Usage first = quantities.change(line, from);
        Usage survivors = changeBehind(line, " Survivors: ");
        Usage heap = changeBehind(line, " Heap: ");
        if (first != null && survivors != null && heap != null) {
            banner.infer(Collector.G1);
            sizes.describeG1(held, heap, first, survivors);
            g1Details = true;
            lostDetails = false;
            awaitsSizes = false;
        } else if (first != null && line.at(from - 2) == '[' && held.getHeap() == null) {
            sizes.describeHeap(held, first);
            awaitsSizes = false;
        }
    }

    private @Nullable Usage changeBehind(Line line, String name) {
        return line.has(quantities.next(), name) ? quantities.change(line, quantities.next() + name.length()) : null;
    }
}
