package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.BlindSpots;
import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.hotspot.GcIdGaps;
import io.heapflux.readers.hotspot.StopTheWorld;
import io.heapflux.readers.text.Anchor;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.RunId;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One life of one JVM: makes events of its records, and knows when it is over. */
final class LegacyRun {
    private final LogContext context;
    private final RunId id;
    private final ConcurrentPhases phases = new ConcurrentPhases();
    private final Banner banner = new Banner();
    private final HeapSizes sizes = new HeapSizes(banner);
    private final Anchor anchor;
    private final Clock clock;
    private final GcIdGaps gaps;
    private final Output output;
    private final Trailers trailers;
    private final CmsCycle cms;
    private final G1Cycle g1;
    private final ShenandoahSteps shenandoah;

    private @Nullable Position first;
    private long firstId = NONE;
    private long highestId = NONE;
    private boolean bannerAtStart;
    private boolean paused;
    private boolean sawYoung;
    private boolean exited;

    LegacyRun(LogContext context, RunId id) {
        this.context = context;
        this.id = id;
        gaps = new GcIdGaps(context);
        anchor = new Anchor(context.withSink(gaps));
        clock = new Clock(anchor, context);
        output = new Output(context.withSink(anchor), id, banner, clock, gaps);
        trailers = new Trailers(output, sizes, banner);
        cms = new CmsCycle(output);
        g1 = new G1Cycle(output);
        shenandoah = new ShenandoahSteps(output);
    }

    Banner banner() {
        return banner;
    }

    Trailers trailers() {
        return trailers;
    }

    ShenandoahSteps shenandoah() {
        return shenandoah;
    }

    boolean hasBegun() {
        return bannerAtStart || first != null;
    }

    boolean hasPaused() {
        return paused;
    }

    boolean isContradictedBy(Stamps stamps) {
        return (first != null && clock.fallsBackAt(stamps, exited)) || (stamps.gcId == 0 && highestId > 1);
    }

    /** Adds text to the run's id. The rest of its line may be the application's, or not be written yet. */
    void identify(Line line, int from, int to) {
        if (!output.hasStarted()) {
            id.add(line.upTo(to), from);
        }
    }

    void readBanner(Line line, boolean atStart) {
        bannerAtStart |= atStart;
        banner.atJvmStart |= atStart;
        banner.readVersion(line);
        id.add(line, line.start());
    }

    /** Takes a line that may be the banner's or a comment by Shenandoah, and returns whether it is the JVM's flags. */
    boolean readRemark(Line line, int from) {
        if (line.has(from, Banner.FLAGS)) {
            banner.readFlags(line);
            return true;
        } else if (line.has(from, "Memory: ") && line.indexOf(" page, physical ", from) > 0) {
            // The free memory tells apart runs without dates.
            id.add(line, from);
        } else if (banner.collector == Collector.SHENANDOAH || banner.collector == Collector.UNKNOWN) {
            shenandoah.remark(line, from);
        }
        return false;
    }

    /** Notes the heap's summary. A thread dump has one too, so a later pause can take this back. */
    void exit() {
        exited = true;
    }

    void observe(Stamps stamps) {
        clock.set(stamps);
        if (first == null || (first.wallNs() == NONE && first.uptimeNs() == NONE)) {
            first = clock.position(NONE, false, false);
        }
    }

    PauseRecord beginPause(Label label, long gcId) {
        output.release();
        banner.infer(label.collector());
        paused = true;
        exited = false;
        return new PauseRecord(label, gcId, clock.nowNs());
    }

    void endPause(PauseRecord record, long durationNs, Line line) {
        output.release();
        clock.setAfter(record.startNs, record.step != null && shenandoah.stampsEnds() ? 0 : durationNs);
        banner.atJvmStart |= record.gcId == 0;
        highestId = Math.max(highestId, record.gcId);
        gaps.see(record.gcId, false);
        if (record.step != null) {
            shenandoah.step(line, record.step, record.heap, durationNs);
        } else if (record.isCmsPause()) {
            banner.infer(Collector.CMS);
            add(cms.pause(record, durationNs), record, line);
            cms.afterPause(line);
        } else if (record.label.equals(Label.G1_REMARK) || record.label.equals(Label.G1_CLEANUP)) {
            add(g1.pause(record, durationNs), record, line);
            if (record.label.equals(Label.G1_CLEANUP)) {
                g1.close(line);
            }
        } else {
            collect(record, durationNs, line);
        }
    }

    /** Takes the text of a concurrent thread's bracket, behind the word {@code concurrent-}. */
    void concurrentPhase(Collector collector, Line line, int from, int close, long gcId) {
        banner.infer(collector);
        gaps.see(gcId, false);
        if (line.has(from, "mark-abort")) {
            g1.abort(gcId, line);
        }
        Phase phase = phases.read(line, from, close);
        if (phase != null && collector == Collector.G1) {
            g1.phase(phase.getName(), phase.getDurationNs(), gcId);
        } else if (phase != null) {
            // The CPU times that follow are this phase's.
            output.release();
            cms.phase(phase.getName(), phase.getDurationNs(), gcId, line);
        }
    }

    void settle() {
        if (!trailers.awaitsSizes()) {
            output.release();
        }
        anchor.release();
    }

    void finish(boolean anotherRunBegins) {
        boolean over = exited || anotherRunBegins;
        if (!over && trailers.awaitsSizes()) {
            output.drop();
            context.findings().cutShort(context.name());
        }
        output.release();
        if (over && (output.hasStarted() || (bannerAtStart && exited))) {
            cms.finish();
            shenandoah.finish();
            output.end(exited ? "exit" : "another run began");
        }
        anchor.release();
        if (output.hasStarted()) {
            Gaps.ofTime(context, clock, banner.atJvmStart);
            Gaps.ofFigures(context, banner.collector, sawYoung && !sizes.sawGenerations(), cms.assumedSweep());
        } else if (hasBegun()) {
            BlindSpots.ofEmptyRun(context);
        }
    }

    Position firstPosition() {
        Position times = first == null ? Position.UNKNOWN : first;
        return new Position(times.wallNs(), times.uptimeNs(), firstId, NONE, bannerAtStart, false);
    }

    Position lastPosition() {
        return clock.position(highestId, bannerAtStart, exited);
    }

    private void add(Pause pause, PauseRecord record, Line line) {
        pause.setPhases(record.phases);
        pause.setSpaces(record.old == null ? List.of() : List.of(record.old));
        if (record.heap != null) {
            pause.setHeap(sizes.track(record.heap));
            pause.setFreedBytes(HeapSizes.freed(record.heap));
        }
        trailers.follow(pause);
        output.hold();
        output.add(pause, line);
    }

    /** The other collectors give the heap's capacity in kilobytes, however large it is. */
    private static boolean hasMegabytes(Line line) {
        return line.indexOf("M), ", line.start()) >= 0 || line.indexOf("G), ", line.start()) >= 0;
    }

    private void collect(PauseRecord record, long durationNs, Line line) {
        if (banner.collector == Collector.UNKNOWN && record.kind() == GcKind.full && hasMegabytes(line)) {
            banner.infer(Collector.G1);
        }
        GcCollection collection =
                StopTheWorld.collection(record.kind(), record.name(), record.gcId, record.cause, durationNs);
        collection.setPauseNs(record.outer == null ? collection.getPauseNs() : null);
        collection.setPhases(record.phases);
        collection.setFailures(record.failures);
        sizes.describe(collection, record);
        firstId = firstId == NONE ? record.gcId : firstId;
        sawYoung |= record.kind() == GcKind.young;
        banner.atJvmStart |= !output.hasStarted() && record.findsOldEmpty();
        cms.beforeCollection(record, collection);
        g1.beforeCollection(record, line);
        trailers.follow(collection, banner.collector == Collector.G1);
        output.hold();
        output.add(collection, clock.nowNs(), line.origin());
    }
}
