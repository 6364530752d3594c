package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.legacy.Label.Role;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.RunId;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the brackets in each line, and gives what they hold to the run that it belongs to. */
final class LegacyParser implements LogParser {
    private final LogContext context;
    private final Map<String, Integer> runIds = new HashMap<>();
    private final Quantities quantities = new Quantities();
    private final Stamps stamps = new Stamps();
    private final Openings openings = new Openings();
    private final Brackets brackets = new Brackets();

    private LegacyRun run;
    private @Nullable LegacyRun firstRun;

    /** Where the outermost pause begins in this line, or the line's start if it began earlier. */
    private int recordStart;

    private boolean damaged;
    private boolean openedPause;
    private boolean phaseOutsidePause;
    private boolean expectsRepeatedBanner;
    private boolean behindHeapTitle;

    LegacyParser(LogContext context) {
        this.context = context;
        this.run = new LegacyRun(context, new RunId(runIds));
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
        } else if (readPlainLine(line)) {
            return;
        }
        recordStart = line.start();
        openedPause = false;
        damaged = brackets.record() == null && isEndOfLostPause(line);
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
        if (damaged) {
            context.findings().unrecognised(line);
        }
    }

    @Override
    public void settle() {
        run.settle();
    }

    @Override
    public void finish() {
        if (brackets.record() != null) {
            context.findings().cutShort(context.name());
        }
        run.finish(false);
    }

    @Override
    public Position firstPosition() {
        return (firstRun == null ? run : firstRun).firstPosition();
    }

    @Override
    public Position lastPosition() {
        return run.lastPosition();
    }

    /** Reads the lines that are not made of brackets, and returns whether no record can stand in this one. */
    private boolean readPlainLine(Line line) {
        int start = line.skipSpaces(line.start());
        boolean wasBehindHeapTitle = behindHeapTitle;
        behindHeapTitle = line.at(line.end() - 1) == ':' && line.indexOf(" GC invocations=", start) > 0;
        switch (line.at(start)) {
            case 'H' -> {
                // JDK 5 and older repeat this word in every heap that PrintHeapAtGC shows.
                if (line.has(start, "Heap") && line.skipSpaces(start + 4) == line.end() && !wasBehindHeapTitle) {
                    run.exit();
                }
            }
            case 'J', 'O' -> {
                if (Banner.namesJvm(line)) {
                    readBanner(line);
                }
            }
            case 'C', 'M', 'T' -> {
                return run.readRemark(line, start);
            }
            default -> expectsRepeatedBanner |= Banner.beginsRotatedPart(line);
        }
        return false;
    }

    private void readBanner(Line line) {
        if (!expectsRepeatedBanner && run.hasBegun()) {
            beginRun();
        }
        run.readBanner(line, !expectsRepeatedBanner);
        expectsRepeatedBanner = false;
    }

    /** Reads up to the next sign inside a pause's record and that sign, and returns the index after it. */
    private int readInside(PauseRecord pause, Line line, int from, int end) {
        for (int i = from; i < end; i++) {
            int character = line.at(i);
            if (character == '[') {
                return open(line, i);
            } else if (character == ']') {
                long durationNs = quantities.durationBefore(line, i);
                if (brackets.close(pause, durationNs) != null) {
                    run.identify(line, recordStart, i);
                    run.endPause(pause, durationNs, line);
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
        PauseRecord pause = brackets.record();
        Label label = Label.at(line, bracket + 1);
        int labelEnd = bracket + 1 + label.text().length();
        switch (label.role()) {
            case PAUSE -> {
                if (Openings.opensPause(line, bracket, label)) {
                    return openPause(line, bracket, label);
                }
                label = Label.UNKNOWN;
            }
            case CONCURRENT, CPU, ASIDE, CMS_MARK, YOUNG_OCCUPANCY -> {
                int close = closeOf(line, labelEnd);
                if (close >= 0) {
                    readPiece(pause, line, label, bracket, close);
                }
                return close < 0 ? labelEnd : close + 1;
            }
            default -> {}
        }
        if (pause == null) {
            return openOutside(line, bracket, label, labelEnd);
        }
        pause.collectsOld |= label.role() == Role.OLD;
        if (label.isSpace()) {
            run.banner().infer(label.collector());
        }
        brackets.open(
                label.isSpace() || label.role() == Role.PHASE ? label : Label.UNKNOWN, Stamps.precede(line, bracket));
        return labelEnd;
    }

    /** Reads a bracket that the JVM writes in one piece. It may be another thread's, in the middle of a pause. */
    private void readPiece(@Nullable PauseRecord pause, Line line, Label label, int bracket, int close) {
        int labelEnd = bracket + 1 + label.text().length();
        if (label.role() == Role.CPU) {
            run.trailers().readCpu(line, labelEnd);
        } else if (label.role() == Role.CONCURRENT) {
            stamps.read(line, bracket);
            run.identify(line, stamps.start, close);
            if (pause == null) {
                run.observe(stamps);
            }
            run.concurrentPhase(label.collector(), line, labelEnd, close, stamps.gcId);
        } else if (pause != null && label.role() != Role.ASIDE) {
            pause.initialMark |= label.text().endsWith("initial-mark");
            pause.remark = !pause.initialMark;
            Usage old = quantities.occupancy(line, labelEnd + 2);
            if (old != null && !pause.collectsOld) {
                pause.old = new Space("CMS", Generation.old, old);
            }
        }
    }

    private int openOutside(Line line, int bracket, Label label, int labelEnd) {
        switch (label.role()) {
            case G1_PHASE, G1_SIZES, CLASSES -> run.trailers().readG1Detail(line, bracket, label);
            case SHENANDOAH -> readShenandoah(line, bracket);
            case PHASE -> phaseOutsidePause = line.indexOf(']', labelEnd) < 0 || phaseOutsidePause;
            case YOUNG, OLD -> {
                if (Openings.isParNewPause(line, bracket)) {
                    return openPause(line, bracket, Label.PAR_NEW_PAUSE);
                }
                damaged |= run.hasPaused() && line.at(labelEnd) == ':' && line.indexOf("K->", labelEnd) > 0;
            }
            default -> damaged |= Stamps.precede(line, bracket) && line.indexOf(" secs]", labelEnd) > 0;
        }
        return labelEnd;
    }

    private void readShenandoah(Line line, int bracket) {
        boolean stamped = Stamps.precede(line, bracket);
        boolean expected = run.banner().collector == Collector.SHENANDOAH && (stamped || bracket == line.start());
        if (!expected && !ShenandoahSteps.isEvident(line, bracket)) {
            return;
        }
        int close = closeOf(line, bracket + 1);
        long durationNs = close < 0 ? BAD : quantities.durationBefore(line, close);
        if (durationNs == BAD) {
            damaged |= stamped && !line.has(close - "start".length(), "start]");
            return;
        }
        readStamps(line, bracket);
        run.identify(line, stamps.start, close);
        run.shenandoahStep(line, bracket + 1, close, durationNs);
    }

    private int openPause(Line line, int bracket, Label label) {
        boolean mayBeCms = openedPause || run.banner().collector == Collector.CMS;
        if (brackets.record() != null && !brackets.admitsInnerPause(mayBeCms)) {
            damaged = true;
            brackets.clear();
        }
        readStamps(line, bracket);
        if (brackets.record() == null) {
            recordStart = bracket;
        }
        openedPause = true;
        expectsRepeatedBanner = false;
        run.identify(line, stamps.start, bracket);
        PauseRecord pause = run.beginPause(label, stamps.gcId);
        brackets.openPause(pause);
        return openings.readCause(line, bracket + 1 + label.text().length(), pause);
    }

    private void readStamps(Line line, int bracket) {
        stamps.read(line, bracket);
        if (run.isContradictedBy(stamps)) {
            beginRun();
        }
        run.observe(stamps);
    }

    /** A log may begin inside a record. Later on, a closing time without a record means that a pause was lost. */
    private boolean isEndOfLostPause(Line line) {
        int first = line.at(line.start());
        boolean continues = first == ',' || first == ':' || (first == ' ' && line.isDigit(line.start() + 1));
        int close = continues ? closeOf(line, line.start()) : -1;
        if (close < 0 || quantities.durationBefore(line, close) == BAD) {
            return false;
        }
        boolean lost = run.hasPaused() && !phaseOutsidePause;
        phaseOutsidePause = false;
        return lost;
    }

    private void beginRun() {
        if (brackets.record() != null) {
            context.findings().cutShort(context.name());
            brackets.clear();
        }
        run.finish(true);
        firstRun = firstRun == null ? run : firstRun;
        run = new LegacyRun(context, new RunId(runIds));
    }

    /** Returns the next closing bracket, or -1 if the line ends or another bracket opens first. */
    private static int closeOf(Line line, int from) {
        for (int i = from; i < line.end() && line.at(i) != '['; i++) {
            if (line.at(i) == ']') {
                return i;
            }
        }
        return -1;
    }
}
