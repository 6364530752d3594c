package io.heapflux.readers.legacy;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.legacy.Label.Role;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import org.jspecify.annotations.Nullable;

/** Finds the brackets in each line, and gives what they hold to the run that it belongs to. */
final class LegacyParser implements LogParser {
    private final LogContext context;
    private final Quantities quantities = new Quantities();
    private final Stamps stamps = new Stamps();
    private final Openings openings = new Openings();
    private final Brackets brackets = new Brackets();
    private final Damage damage = new Damage();
    private final Runs runs;

    /** Where the outermost pause begins in this line, or the line's start if it began earlier. */
    private int recordStart;

    private boolean lineIsDamaged;
    private boolean lineOpenedPause;

    LegacyParser(LogContext context) {
        this.context = context;
        this.runs = new Runs(context, brackets);
    }

    @Override
    public void accept(Line line) {
        int end = line.end();
        if (!line.isTerminated()) {
            // Only what a bracket closes is known to be whole.
            end = line.lastIndexOf(']', line.start(), end) + 1;
            if (line.skipSpaces(end) < line.end()) {
                context.findings().cutShort(line.sourceName());
            }
        } else if (runs.readPlainLine(line)) {
            return;
        }
        recordStart = line.start();
        lineOpenedPause = false;
        lineIsDamaged = brackets.record() == null
                && damage.endsLostPause(line, runs.current().hasPaused());
        int index = line.start();
        while (index < end) {
            PauseRecord pause = brackets.record();
            if (pause != null) {
                index = readInside(pause, line, index, end);
            } else {
                int bracket = line.indexOf('[', index);
                index = bracket < 0 || bracket >= end ? end : open(line, bracket);
            }
        }
        brackets.endLine();
        if (lineIsDamaged) {
            context.findings().unrecognised(line);
        }
    }

    @Override
    public void settle() {
        runs.current().settle();
    }

    @Override
    public void finish() {
        runs.finish(false);
    }

    @Override
    public void finishBeforeSuccessor() {
        runs.finish(true);
    }

    @Override
    public Position firstPosition() {
        return runs.first().firstPosition();
    }

    @Override
    public Position lastPosition() {
        return runs.current().lastPosition();
    }

    /** Reads up to the next sign inside a pause's record and that sign, and returns the index after it. */
    private int readInside(PauseRecord pause, Line line, int from, int end) {
        for (int i = from; i < end; i++) {
            int character = line.at(i);
            if (character == '[') {
                return open(line, i);
            } else if (character == ']') {
                long durationNs = quantities.durationBefore(line, i);
                if (brackets.close(pause, durationNs)) {
                    runs.current().identify(line, recordStart, i);
                    runs.current().endPause(pause, durationNs, line);
                }
                return i + 1;
            } else if (character == '(' || character == '-') {
                return brackets.readSign(pause, line, i);
            }
        }
        return end;
    }

    /** Takes an opening bracket, and returns the index at which to go on. */
    private int open(Line line, int bracket) {
        Label label = Label.at(line, bracket + 1);
        int labelEnd = label.end(bracket);
        PauseRecord pause = brackets.record();
        LegacyRun run = runs.current();
        if (label.role() == Role.SHENANDOAH && ShenandoahSteps.isStep(line, bracket, run.banner().collector)) {
            return openShenandoahStep(line, bracket);
        } else if (Openings.opensPause(line, bracket, label)) {
            return openings.readCause(line, labelEnd, openPause(line, bracket, label));
        } else if (label.isWrittenInOnePiece()) {
            int close = Brackets.closeOf(line, labelEnd);
            if (close >= 0) {
                readPiece(pause, line, label, bracket, close);
            }
            return Math.max(labelEnd, close + 1);
        } else if (pause != null) {
            run.banner().infer(label.isSpace() ? label.collector() : Collector.UNKNOWN);
            brackets.openPart(pause, label, Stamps.precede(line, bracket));
        } else if (label.role() == Role.G1_PHASE || label.role() == Role.G1_SIZES || label.role() == Role.CLASSES) {
            run.trailers().readG1Detail(line, bracket, label);
        } else if (Openings.isParNewPause(line, bracket)) {
            openPause(line, bracket, Label.PAR_NEW_PAUSE);
        } else {
            lineIsDamaged |= damage.isStray(line, bracket, label, run.hasPaused());
        }
        return labelEnd;
    }

    /** Reads a bracket that nothing interrupts. It may be another thread's, in the middle of a pause. */
    private void readPiece(@Nullable PauseRecord pause, Line line, Label label, int bracket, int close) {
        LegacyRun run = runs.current();
        int labelEnd = label.end(bracket);
        if (label.role() == Role.CPU) {
            run.trailers().readCpu(line, labelEnd);
        } else if (label.role() == Role.CONCURRENT) {
            stamps.read(line, bracket);
            run.identify(line, stamps.start, close);
            // In the middle of a pause's text, a figure can run into the stamp.
            if (pause == null
                    && (stamps.start == line.start() || !run.trailers().awaitsSizes())) {
                run.observe(stamps);
            }
            run.concurrentPhase(label.collector(), line, labelEnd, close, stamps.gcId);
        } else if (pause != null && label.role() == Role.CMS_MARK) {
            pause.markCms(label, quantities.occupancy(line, labelEnd + ": ".length()));
        }
    }

    /** A detailed log announces each step, and stamps its record at the end and not at the start. */
    private int openShenandoahStep(Line line, int bracket) {
        int close = Brackets.closeOf(line, bracket + 1);
        if (line.has(close - ", start".length(), ", start]")) {
            runs.current().shenandoah().announceStep();
            return close + 1;
        }
        openPause(line, bracket, Label.SHENANDOAH_STEP).step = ShenandoahSteps.titleAt(line, bracket + 1);
        return bracket + 1;
    }

    private PauseRecord openPause(Line line, int bracket, Label label) {
        stamps.read(line, bracket);
        if (brackets.record() == null) {
            runs.setPrefixed(stamps.start > line.start());
        }
        LegacyRun run = runs.at(stamps);
        PauseRecord pause = run.beginPause(label, stamps.gcId);
        PauseRecord open = brackets.record();
        if (open != null && !brackets.admitsInnerPause(lineOpenedPause || run.banner().collector == Collector.CMS)) {
            lineIsDamaged |= !pause.repeats(open);
            brackets.clear();
        }
        recordStart = brackets.record() == null ? bracket : recordStart;
        lineOpenedPause = true;
        run.identify(line, stamps.start, bracket);
        brackets.openPause(pause);
        return pause;
    }
}
