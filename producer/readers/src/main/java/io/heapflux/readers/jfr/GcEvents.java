package io.heapflux.readers.jfr;

import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.wire.EventLimits;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** The only JFR events that are read or recorded. The stream reuses its objects, so their values are copied out. */
final class GcEvents {
    static final String COLLECTION = "jdk.GarbageCollection";
    static final String PAUSE = "jdk.GCPhasePause";
    static final String STALL = "jdk.ZAllocationStall";
    private static final int MAX_PARTS = EventLimits.MAX_ARRAY_LENGTH / 2;
    private static final int MAX_PART_NAMES = 1024;
    private static final int MAX_TEXT_LENGTH = 200;
    private static final long CLOSING_NS = 1_000_000_000;
    private static final Map<String, BiConsumer<GcEvents, RecordedEvent>> READERS = new LinkedHashMap<>();

    static {
        READERS.put(COLLECTION, GcEvents::end);
        READERS.put(PAUSE, GcEvents::pause);
        READERS.put("jdk.GCPhasePauseLevel1", GcEvents::phase);
        READERS.put("jdk.GCPhaseConcurrent", GcEvents::phase);
        READERS.put("jdk.GCCPUTime", GcEvents::cpu);
        READERS.put("jdk.GCHeapSummary", GcEvents::heap);
        READERS.put("jdk.G1HeapSummary", GcEvents::g1Heap);
        READERS.put("jdk.PSHeapSummary", GcEvents::parallelHeap);
        READERS.put("jdk.MetaspaceSummary", GcEvents::metaspace);
        READERS.put("jdk.TenuringDistribution", GcEvents::age);
        READERS.put("jdk.G1GarbageCollection", (to, event) -> to.gc(event).g1Type = text(event.getString("type")));
        READERS.put(
                "jdk.EvacuationInformation", (to, event) -> to.gc(event).evacuatedBytes = bytes(event, "bytesCopied"));
        READERS.put("jdk.EvacuationFailed", (to, event) -> to.gc(event).evacuationFailed = true);
        READERS.put("jdk.PromotionFailed", (to, event) -> to.gc(event).promotionFailed = true);
        READERS.put("jdk.ConcurrentModeFailure", (to, event) -> to.gc(event).concurrentModeFailed = true);
        READERS.put("jdk.GCConfiguration", GcEvents::configuration);
        READERS.put("jdk.GCHeapConfiguration", (to, event) -> to.run.setMaxHeapBytes(bytes(event, "maxSize")));
        READERS.put("jdk.DataLoss", (to, event) -> to.timeline.add(to.endNs(event), Timeline.Type.LOSS, null, null));
        READERS.put(STALL, GcEvents::stall);
        READERS.put("jdk.Flush", GcEvents::flush);
    }

    private final JvmRun run;
    private final Timeline timeline;
    private final Ticks ticks;
    private final Map<String, String> partNames = new HashMap<>();
    private long count;
    private int boundaries;
    private long lastBoundaryNs;
    private long firstFlushNs = Gc.UNKNOWN;

    GcEvents(JvmRun run, Timeline timeline, Ticks ticks) {
        this.ticks = ticks;
        this.run = run;
        this.timeline = timeline;
    }

    static Set<String> names() {
        return READERS.keySet();
    }

    /** Makes a stream skip all other events unparsed. Each is read while holding this object's lock. */
    void subscribe(EventStream stream) {
        stream.setReuse(true);
        stream.setOrdered(false);
        stream.onMetadata(metadata -> {
            synchronized (this) {
                run.recorded.declare(metadata.getEventTypes());
            }
        });
        READERS.forEach((name, reader) -> EventNames.subscribe(stream, name, event -> {
            synchronized (this) {
                count++;
                reader.accept(this, event);
            }
        }));
        EventNames.subscribe(stream, "jdk.ActiveSetting", event -> {
            synchronized (this) {
                run.recorded.set(
                        event.getLong("id"),
                        text(event.getString("name")),
                        text(event.getString("value")),
                        endNs(event));
            }
        });
    }

    Recorded recorded() {
        return run.recorded;
    }

    long count() {
        return count;
    }

    /** Says that the events to come are another chunk's. */
    void beginChunk() {
        boundaries = 0;
    }

    /** Returns when the chunk just read ended. Its header has that by the wall clock, its closing event by the ticks. */
    long endOf(ChunkHeader chunk) {
        long byHeaderNs = chunk.endNs() + ticks.correctionNs();
        return boundaries > 1 && Math.abs(byHeaderNs - lastBoundaryNs) > CLOSING_NS ? lastBoundaryNs : byHeaderNs;
    }

    long firstFlushNs() {
        return firstFlushNs;
    }

    private void end(RecordedEvent event) {
        Gc gc = gc(event);
        gc.algorithm = text(event.getString("name"));
        String cause = text(event.getString("cause"));
        gc.cause = cause.isEmpty() ? null : cause;
        gc.endNs = endNs(event);
        gc.durationNs = nanos(event.getDuration());
        gc.pausedNs = nanos(event.getDuration("sumOfPauses"));
        gc.longestPauseNs = nanos(event.getDuration("longestPause"));
        timeline.add(gc.endNs, Timeline.Type.END, gc, null);
    }

    private void pause(RecordedEvent event) {
        Gc gc = gc(event);
        Gc.Span pause = new Gc.Span(name(event), endNs(event), nanos(event.getDuration()));
        if (gc.pauses.size() < MAX_PARTS) {
            gc.pauses.add(pause);
        }
        if (Names.isZgcPause(pause.name()) || run.recorded.hasOnlyPauses()) {
            timeline.add(pause.endNs(), Timeline.Type.PAUSE, gc, pause);
        }
    }

    private void phase(RecordedEvent event) {
        Gc gc = gc(event);
        if (gc.phases.size() < MAX_PARTS) {
            gc.phases.add(new Phase(name(event), nanos(event.getDuration())));
        }
    }

    private void cpu(RecordedEvent event) {
        gc(event).cpu = new CpuTime(
                nanos(event.getDuration("userTime")),
                nanos(event.getDuration("systemTime")),
                nanos(event.getDuration("realTime")));
    }

    private void heap(RecordedEvent event) {
        boolean before = isBefore(event);
        Gc gc = before ? timeline.startingGc(id(event)) : gc(event);
        Gc.Sizes sizes = before ? gc.before : gc.after;
        sizes.used = bytes(event, "heapUsed");
        sizes.committed = bytes(event.getValue("heapSpace"), "committedSize");
        if (before) {
            timeline.add(endNs(event), Timeline.Type.START, gc, null);
        }
    }

    private void g1Heap(RecordedEvent event) {
        Gc.Sizes sizes = side(event);
        sizes.eden = bytes(event, "edenUsedSize");
        sizes.edenCommitted = Math.max(sizes.eden, bytes(event, "edenTotalSize"));
        sizes.survivor = bytes(event, "survivorUsedSize");
        sizes.survivorCommitted = sizes.survivor;
    }

    private void parallelHeap(RecordedEvent event) {
        Gc.Sizes sizes = side(event);
        RecordedObject eden = event.getValue("edenSpace");
        RecordedObject survivor = event.getValue("fromSpace");
        sizes.eden = bytes(eden, "used");
        sizes.edenCommitted = bytes(eden, "size");
        sizes.survivor = bytes(survivor, "used");
        sizes.survivorCommitted = bytes(survivor, "size");
        sizes.oldCommitted = bytes(event.getValue("oldSpace"), "committedSize");
    }

    private void metaspace(RecordedEvent event) {
        Gc.Sizes sizes = side(event);
        RecordedObject metaspace = event.getValue("metaspace");
        sizes.metaspace = bytes(metaspace, "used");
        sizes.metaspaceCommitted = bytes(metaspace, "committed");
    }

    private void age(RecordedEvent event) {
        Gc gc = gc(event);
        gc.agedBytes = Math.min(EventLimits.MAX_BYTES, Math.max(0, gc.agedBytes) + bytes(event, "size"));
    }

    private void stall(RecordedEvent event) {
        RecordedThread thread = event.getThread();
        String name = text(thread == null ? null : thread.getJavaName());
        timeline.add(
                endNs(event), Timeline.Type.STALL, null, new Gc.Span(name, endNs(event), nanos(event.getDuration())));
    }

    /** It comes where a chunk begins or ends, which is a flush without an event of its own. */
    private void configuration(RecordedEvent event) {
        run.setAlgorithm(text(event.getString("oldCollector")));
        flush(event);
        boundaries++;
        lastBoundaryNs = endNs(event);
    }

    private void flush(RecordedEvent event) {
        firstFlushNs = firstFlushNs == Gc.UNKNOWN ? endNs(event) : firstFlushNs;
        timeline.add(endNs(event), Timeline.Type.FLUSH, null, null);
    }

    private Gc gc(RecordedEvent event) {
        return timeline.gc(id(event));
    }

    private Gc.Sizes side(RecordedEvent event) {
        return isBefore(event) ? gc(event).before : gc(event).after;
    }

    /** A chunk repeats the names of pauses and phases, which would be most of what waits in the timeline. */
    private String name(RecordedEvent event) {
        if (partNames.size() > MAX_PART_NAMES) {
            partNames.clear();
        }
        return partNames.computeIfAbsent(text(event.getString("name")), String::strip);
    }

    private static long id(RecordedEvent event) {
        return event.getLong("gcId") & 0xffff_ffffL;
    }

    private static boolean isBefore(RecordedEvent event) {
        return event.getString("when").startsWith("Before");
    }

    private long endNs(RecordedEvent event) {
        long correctionNs = ticks.correctionNs(epochNs(event.getStartTime()), event.getLong("startTime"));
        return within(epochNs(event.getEndTime()) + correctionNs, EventLimits.MAX_TIME_NS);
    }

    private static long epochNs(Instant time) {
        return time.getEpochSecond() * 1_000_000_000 + time.getNano();
    }

    /** The clocks of two processors can differ by more than a short event takes. */
    private static long nanos(Duration duration) {
        return duration.isNegative() ? 0 : within(duration.toNanos(), EventLimits.MAX_DURATION_NS / MAX_PARTS);
    }

    private static long bytes(RecordedObject object, String field) {
        return within(object.getLong(field), EventLimits.MAX_BYTES / 2);
    }

    private static long within(long value, long max) {
        if (value < 0 || value > max) {
            throw new IllegalArgumentException("no JVM reports the figure " + value);
        }
        return value;
    }

    private static String text(@Nullable String value) {
        return value == null ? "" : value.substring(0, Math.min(value.length(), MAX_TEXT_LENGTH));
    }
}
