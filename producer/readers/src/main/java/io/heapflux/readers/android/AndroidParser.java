package io.heapflux.readers.android;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.device.DeviceLines;
import io.heapflux.readers.device.DeviceRuns;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Stall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each GC line to the run of its process, and the lines of a dump to {@link Dumps}. */
final class AndroidParser implements LogParser {
    private static final String BETTER_COMMAND = "adb logcat -v threadtime,year,zone";
    private static final String STARTED = "Start proc ";

    private final LogContext context;
    private final Outbox outbox;
    private final DeviceLines lines;
    private final DeviceRuns runs;
    private final Dumps dumps;
    private final GcLine gcLine = new GcLine();
    private final WaitLine waitLine = new WaitLine();
    private final Numbers numbers = new Numbers();

    AndroidParser(LogContext given) {
        outbox = new Outbox(given.sink());
        context = given.withSink(outbox);
        lines = new DeviceLines(context);
        runs = new DeviceRuns(context, lines);
        dumps = new Dumps(context, runs, lines);
    }

    @Override
    public void accept(Line line) {
        int message = lines.read(line);
        outbox.pass(lines.timeNs());
        int marker = GcLine.markerIn(line, message);
        if (marker >= 0) {
            if (!(line.has(marker, GcLine.FREED) ? readCollection(line, message, marker) : readWait(line, marker))) {
                context.findings().unrecognised(line);
            }
        } else if (line.isTerminated()) {
            readLifeCycle(line, message);
            dumps.accept(line, message);
        } else {
            dumps.acceptLast(line, message);
        }
    }

    private boolean readCollection(Line line, int message, int marker) {
        if (!gcLine.read(line, message, marker)) {
            return false;
        }
        RunWriter run = runOf(line, gcLine.title, gcLine.durationNs);
        GcCollection gc = gcLine.collection(line, marker);
        Origin origin = line.origin();
        for (int i = 0; i < gcLine.pauses && !gcLine.isOnePause(); i++) {
            Pause pause = new Pause();
            pause.setKind(gc.getKind());
            pause.setName(gc.getName());
            pause.setCause(gc.getCause());
            pause.setDurationNs(gcLine.pauseNs[i]);
            pause.setSpaces(List.of());
            pause.setPhases(List.of());
            Event event = next(run, origin);
            event.setPause(pause);
            run.send(event);
        }
        Event event = next(run, origin);
        event.setCollection(gc);
        run.send(event);
        return true;
    }

    private boolean readWait(Line line, int marker) {
        Stall stall = waitLine.read(line, marker, lines.pid(), lines.tid());
        if (stall != null) {
            RunWriter run = runOf(line, null, stall.getDurationNs());
            Event event = next(run, line.origin());
            event.setStall(stall);
            run.send(event);
        }
        return stall != null;
    }

    private Event next(RunWriter run, Origin origin) {
        Event event = run.next(lines.timeNs());
        event.setOrigin(origin);
        return event;
    }

    private RunWriter runOf(Line line, GcLine.@Nullable Title title, long durationNs) {
        String name = lines.name(line);
        DeviceRuns.Key key = new DeviceRuns.Key(lines.pid(), lines.pid() == NONE ? name : null);
        RunWriter run = runs.find(key, name, lines.timeNs());
        if (run != null) {
            return run;
        }
        context.note("is a logcat, where ART logs only slow and explicit GCs: its counts are lower bounds, and"
                + " allocation and survival are unknown. An ANR trace, or one from kill -QUIT, has exact totals.");
        lines.noteBlindSpots(BETTER_COMMAND);
        RunId id = runs.newId();
        id.add(line.withColours(), line.withColours().start());
        RunWriter.Facts facts = new RunWriter.Facts(
                Runtimes.ART,
                name,
                DeviceRuns.instance(lines.pid()),
                title == null ? null : title.family(),
                null,
                Coverage.filtered,
                false,
                null);
        return runs.start(key, name, id, facts, lines.timeNs(), durationNs);
    }

    /** The activity manager and Android Studio say when a process begins and ends, and so when its id is free. */
    private void readLifeCycle(Line line, int message) {
        if (line.has(message, STARTED)) {
            int pid = line.isDigit(message + STARTED.length()) ? message + STARTED.length() : after(line, " pid=");
            end(line, pid, "another run began", NONE);
        } else if (line.has(message, "Process ") && line.indexOf(") has died", message) > 0) {
            end(line, after(line, "(pid "), "the process died", lines.timeNs());
        } else if (line.has(message, "----")) {
            end(line, after(line, "PROCESS STARTED ("), "another run began", NONE);
            end(line, after(line, "PROCESS ENDED ("), "the process died", NONE);
        }
    }

    private static int after(Line line, String pattern) {
        int index = line.indexOf(pattern, line.start());
        return index < 0 ? line.end() : index + pattern.length();
    }

    private void end(Line line, int pidIndex, String reason, long timeNs) {
        runs.end(new DeviceRuns.Key(numbers.integer(line, pidIndex), null), reason, timeNs);
    }

    @Override
    public void settle() {
        outbox.flush();
    }

    @Override
    public void finish() {
        dumps.finish();
        outbox.flush();
        if (!runs.hasStartedAny()) {
            context.note("holds no whole GC line or GC dump of ART, so there is nothing to report on it.");
        }
    }

    @Override
    public Position firstPosition() {
        return lines.firstPosition();
    }

    @Override
    public Position lastPosition() {
        return lines.lastPosition();
    }
}
