package io.heapflux.readers.jfr;

import static io.heapflux.readers.jfr.Gc.UNKNOWN;
import static java.util.Objects.requireNonNull;

import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Numbers and sends the events of one JVM's recording, from its moments in time order. */
final class JvmRun {
    static final String RECORDING_ENDED = "recording ended";

    private static final long WINDOW_NS = 10_000_000_000L;
    private static final int MAX_OVERLAPPING = 4;
    private static final long MAX_COUNTED_GAP = 1_000_000;

    /**
     * What is known of the run from outside the recording.
     *
     * @param runId null to derive it from the first event
     * @param file null for a JVM that is watched as it runs
     * @param nestsFullGcs the JDK is one whose Serial and CMS log a full GC inside the young one that turned into it
     */
    record Identity(
            @Nullable String runId,
            long startNs,
            String service,
            @Nullable String instance,
            @Nullable String version,
            @Nullable String file,
            boolean nestsFullGcs) {}

    final Recorded recorded;

    private final LogContext context;
    private final Identity identity;
    private final GcAssembly assembly = new GcAssembly();
    private final BlindSpots blindSpots = new BlindSpots();
    private final Deque<Gc> underWay = new ArrayDeque<>();

    private @Nullable RunWriter writer;
    private @Nullable String collector;
    private @Nullable Long maxHeapBytes;
    private @Nullable Gc failedYoung;
    private boolean lostSinceLastGc;
    private long highestGcId = UNKNOWN;
    private long lastNs;

    JvmRun(LogContext context, Identity identity) {
        this.context = context;
        this.identity = identity;
        this.recorded = new Recorded(identity.file() == null);
        this.lastNs = identity.startNs();
    }

    void setAlgorithm(String algorithm) {
        collector = collector == null ? Names.collector(algorithm) : collector;
    }

    void setMaxHeapBytes(long bytes) {
        maxHeapBytes = bytes;
    }

    long highestGcId() {
        return highestGcId;
    }

    void accept(Timeline.Moment moment) {
        switch (moment.type()) {
            case START -> begin(requireNonNull(moment.gc()));
            case PAUSE -> pause(requireNonNull(moment.gc()), requireNonNull(moment.span()));
            case STALL -> stall(requireNonNull(moment.span()));
            case END -> end(requireNonNull(moment.gc()));
            case LOSS -> lose(highestGcId);
            case FLUSH -> beat(moment.timeNs());
        }
    }

    /** Counts a loss as one event, and later as the GCs that are missing after this id. */
    void lose(long lastGcId) {
        context.note("lost events while it was recorded. They are counted by the GC ids that are missing.");
        if (!lostSinceLastGc && writer != null) {
            writer.lose(1);
            lostSinceLastGc = true;
            highestGcId = lastGcId;
        }
        assembly.heap.loseTrack();
    }

    void finish() {
        sendFailedYoung();
        if (writer == null) {
            BlindSpots.ofEmptyRun(context, recorded);
        } else {
            blindSpots.tell(context, recorded);
        }
    }

    void end(String reason, long endNs) {
        if (writer != null) {
            writer.end(reason, endNs);
        }
    }

    /** Counts this many events as lost behind all others. */
    void loseLast(long events) {
        if (writer != null) {
            writer.lose(events);
        }
    }

    /** Sends the run's start unless that was done. The time is that of the first event. */
    RunWriter start(long firstNs) {
        if (writer == null) {
            boolean atJvmStart = highestGcId == 0 && identity.file() != null;
            if (!atJvmStart) {
                context.noteMidLife();
            }
            // Two JVMs share both times to the nanosecond only by a freak.
            String id = identity.runId() != null
                    ? identity.runId()
                    : HexFormat.of().toHexDigits(firstNs) + HexFormat.of().toHexDigits((int) identity.startNs());
            RunWriter.Facts facts = new RunWriter.Facts(
                    Runtimes.HOTSPOT,
                    identity.service(),
                    identity.instance(),
                    collector,
                    identity.version(),
                    recorded.lacksCollections() ? Coverage.filtered : Coverage.complete,
                    atJvmStart,
                    maxHeapBytes);
            writer = RunWriter.start(context, id, facts, Math.min(firstNs, identity.startNs()));
        }
        return writer;
    }

    private void begin(Gc gc) {
        if (underWay.size() == MAX_OVERLAPPING) {
            underWay.removeFirst();
        }
        underWay.addLast(gc);
        if (underWay.size() == 1) {
            assembly.heap.cycleStarts();
        }
    }

    private void pause(Gc gc, Gc.Span span) {
        sawId(gc.id);
        Event event = next(span.endNs());
        event.setPause(GcAssembly.pause(gc, span));
        context.sink().accept(event);
    }

    private void stall(Gc.Span span) {
        Stall stall = new Stall();
        stall.setKind(StallKind.allocation);
        stall.setThread(span.name().isEmpty() ? null : span.name());
        stall.setDurationNs(span.durationNs());
        Gc awaited = underWay.peekLast();
        if (awaited != null) {
            awaited.stalledOn = true;
            stall.setGcId(awaited.id);
            stall.setCause(awaited.cause);
        }
        Event event = next(span.endNs());
        event.setStall(stall);
        context.sink().accept(event);
    }

    private void end(Gc gc) {
        underWay.remove(gc);
        setAlgorithm(gc.algorithm);
        if (failedYoung != null && gc.id == failedYoung.id + 1 && Names.kind(gc) == GcKind.full) {
            GcAssembly.absorb(gc, failedYoung);
            failedYoung = null;
        }
        // The CMS cycle that a full GC takes over can end just before it.
        if (!gc.algorithm.equals(Names.CMS_CYCLE)) {
            sendFailedYoung();
        }
        if (identity.nestsFullGcs() && gc.promotionFailed && gc.algorithm.endsWith("New")) {
            failedYoung = gc;
        } else {
            send(gc);
        }
    }

    private void sendFailedYoung() {
        if (failedYoung != null) {
            send(failedYoung);
            failedYoung = null;
        }
    }

    private void send(Gc gc) {
        sawId(gc.id);
        GcKind kind = Names.kind(gc);
        boolean isCycle = Names.isCycle(gc, kind);
        boolean mayLackPauses = isCycle && (gc.pauses.isEmpty() || recorded.hasThreshold(GcEvents.PAUSE));
        if (mayLackPauses) {
            GcAssembly.restorePauses(gc);
        }
        if (isCycle && !gc.isZ()) {
            gc.pauses.forEach(span -> pause(gc, span));
        }
        GcCollection collection = assembly.collection(gc, kind, isCycle);
        if (collection == null) {
            return;
        }
        boolean pausedBeforeRecording = gc.startNs() < identity.startNs();
        collection.setPausesUnreported(mayLackPauses && gc.unlistedPauseNs() > 0 && !pausedBeforeRecording);
        collection.setStallsUnreported(
                gc.isZ() ? !recorded.hasStallsAt(gc.endNs) : gc.algorithm.equals(Names.SHENANDOAH));
        blindSpots.see(gc, collection);
        Event event = next(gc.endNs);
        event.setCollection(collection);
        context.sink().accept(event);
    }

    /** The JVM's own flushes move the time of a quiet run. A timer here would overtake events on their way. */
    private void beat(long flushNs) {
        if (identity.file() == null && flushNs / WINDOW_NS > lastNs / WINDOW_NS) {
            Event event = next(flushNs);
            event.setHeartbeat(new Heartbeat());
            context.sink().accept(event);
        }
    }

    private void sawId(long gcId) {
        if (lostSinceLastGc && gcId > highestGcId && writer != null) {
            long missing = highestGcId == UNKNOWN ? 0 : Math.min(MAX_COUNTED_GAP, gcId - highestGcId - 1);
            writer.lose(Math.max(0, missing - 1));
            lostSinceLastGc = false;
        }
        highestGcId = Math.max(highestGcId, gcId);
    }

    /** G1 and CMS report a cycle's pauses at its end. One that other events have overtaken follows the last of them. */
    private Event next(long endNs) {
        lastNs = Math.max(lastNs, endNs);
        Event event = start(endNs).next(lastNs);
        event.setOrigin(identity.file() == null ? null : new Origin(identity.file(), null));
        return event;
    }
}
