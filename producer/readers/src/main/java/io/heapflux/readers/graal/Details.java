package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code -XX:+VerboseGC} writes ahead of a collection's summary: the heap's limit, and the sizes of its spaces. */
final class Details {
    private static final String USING = "Using Serial GC";
    private static final String MAX_HEAP = "  Maximum heap size: ";
    private static final String OLD_MAX_HEAP = "MaximumHeapSize: ";
    private static final String[] SPACES = {"  Eden: ", "  Survivor: ", "  Old: ", "  Free: "};
    private static final int EDEN = 0;
    private static final int SURVIVOR = 1;
    private static final int OLD = 2;
    private static final int FREE = 3;

    /** No message of HotSpot's begins with any of these. */
    private static final String[] MESSAGES = {
        USING,
        MAX_HEAP,
        "  Memory: ",
        "  GC policy: ",
        "  Heap policy: ",
        "  Maximum young generation size: ",
        "  Minimum heap size: ",
        "  Aligned chunk size: ",
        "  Large array threshold: ",
        "  Tenuring age: ",
        "Verifying Before GC ",
        "Verifying During GC ",
        "Verifying After GC ",
        "Collect on allocation",
        "java.lang.System.gc()",
        "Hinted GC",
        "Heap Dump Initiated GC",
        "JvmtiEnv ForceGarbageCollection",
        "Diagnostic Command",
        Head.BEFORE,
        Head.AFTER,
        Head.PARAMETERS
    };

    private final Sizes sizes = new Sizes();
    private final @Nullable Usage[] spaces = new Usage[SPACES.length];
    private final long[] gcIdOfSpaces = {NONE, NONE, NONE, NONE};

    /** The header is there, which only a process's first collection has. */
    boolean atStart;

    @Nullable
    Long maxHeapBytes;

    static boolean beginAt(Line line, Head head) {
        return line.hasAny(head.message, MESSAGES)
                || (line.hasAny(head.message, SPACES) && new Sizes().change(line, valueOf(line, head.message)) != null);
    }

    static boolean isHeader(Line line, int message) {
        return line.has(message, USING) || line.has(message, Head.PARAMETERS);
    }

    void read(Line line, Head head) {
        if (isHeader(line, head.message)) {
            atStart = true;
        } else if (line.has(head.message, MAX_HEAP)) {
            setMaxHeap(sizes.bytes(line, valueOf(line, head.message)));
        }
        for (int space = 0; space < SPACES.length; space++) {
            if (line.has(head.message, SPACES[space])) {
                spaces[space] = sizes.change(line, valueOf(line, head.message));
                gcIdOfSpaces[space] = head.gcId;
            }
        }
    }

    /** The older header's figures are in lines without a head. */
    void readBare(Line line) {
        int label = atStart ? line.indexOf(OLD_MAX_HEAP, line.start()) : -1;
        if (label >= 0) {
            setMaxHeap(new Numbers().integer(line, label + OLD_MAX_HEAP.length()));
        }
    }

    /** The heap is counted in whole chunks, so what survives is an estimate. */
    void describe(GcCollection gc, long gcId) {
        Usage eden = take(EDEN, gcId);
        Usage survivor = take(SURVIVOR, gcId);
        Usage old = take(OLD, gcId);
        Usage free = take(FREE, gcId);
        Usage heap = gc.getHeap();
        if (heap != null && free != null) {
            heap.setCommittedBeforeBytes(Sizes.before(heap) + Sizes.before(free));
            heap.setCommittedAfterBytes(Sizes.after(heap) + Sizes.after(free));
        }
        if (eden == null || survivor == null || old == null) {
            return;
        }
        gc.setSpaces(List.of(
                new Space("Eden", Generation.young, eden),
                new Space("Survivor", Generation.young, survivor),
                new Space("Old", Generation.old, old)));
        if (gc.getKind() == GcKind.young) {
            gc.setCopiedBytes(Sizes.after(survivor));
            gc.setPromotedBytes(Math.max(0, Sizes.growth(old)));
            gc.setSurvivalEstimated(true);
        }
    }

    void forgetHeader() {
        atStart = false;
        maxHeapBytes = null;
    }

    private @Nullable Usage take(int space, long gcId) {
        Usage usage = gcIdOfSpaces[space] == gcId ? spaces[space] : null;
        spaces[space] = null;
        return usage;
    }

    private void setMaxHeap(long bytes) {
        maxHeapBytes = bytes > 0 && bytes <= EventLimits.MAX_BYTES ? bytes : null;
    }

    private static int valueOf(Line line, int message) {
        return line.indexOf(':', message) + 2;
    }
}
