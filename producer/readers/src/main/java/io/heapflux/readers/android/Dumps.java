package io.heapflux.readers.android;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.device.DeviceLines;
import io.heapflux.readers.device.DeviceRuns;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.readers.text.TextCache;
import io.heapflux.readers.text.Timestamps;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.Totals;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the cumulative GC sections of ANR traces. Each is a run of its own, as it sums up its process's whole life. */
final class Dumps {
    private static final String HEADER = "----- pid ";
    private static final String COMMAND = "Cmd line: ";
    private static final Pattern PROCESS_NAME = Pattern.compile("[A-Za-z][\\w.:]*");

    /** What the Android versions print after the section's figures. */
    private static final String[] SEQUELS = {
        "Native bytes total",
        "Registered native bytes",
        "Histogram of native",
        "Approximate GC data",
        "Current JIT",
        "suspend all histogram",
        "DALVIK THREADS",
        "----- end "
    };

    private final LogContext context;
    private final DeviceRuns runs;
    private final DeviceLines lines;
    private final Numbers numbers = new Numbers();
    private final TextCache<String> texts = new TextCache<>(text -> text);

    private long pid = NONE;
    private long takenNs = NONE;
    private @Nullable String name;
    private @Nullable Dump dump;
    private @Nullable RunId id;

    Dumps(LogContext context, DeviceRuns runs, DeviceLines lines) {
        this.context = context;
        this.runs = runs;
        this.lines = lines;
    }

    static boolean isHeader(Line line, int message) {
        return line.has(message, HEADER) && line.isDigit(message + HEADER.length()) && line.endsWith(" -----");
    }

    void accept(Line line, int message) {
        if (isHeader(line, message)) {
            close();
            forgetProcess();
            readHeader(line, message);
        } else if (line.has(message, COMMAND)) {
            // An app's command is its name. Any other program's could hold secrets.
            String command = texts.get(line, message + COMMAND.length(), line.end());
            name = PROCESS_NAME.matcher(command).matches() ? command : null;
        } else if (dump != null && line.hasAny(message, SEQUELS)) {
            close();
        } else if (dump != null || Dump.mayBegin(line, message)) {
            readFigure(line, message);
        }
    }

    /** Of a line without a line break, only the one that ends the section cannot be wrong for being cut. */
    void acceptLast(Line line, int message) {
        if (dump != null && (line.hasAny(message, SEQUELS) || dump.isCompletedBy(line, message))) {
            accept(line, message);
        }
    }

    private void readHeader(Line line, int message) {
        long number = numbers.integer(line, message + HEADER.length());
        pid = number == BAD ? NONE : number;
        long timeNs = Timestamps.epochNanos(line, numbers.next() + " at ".length());
        takenNs = timeNs < 0 ? NONE : timeNs;
        id = runs.newId();
        id.add(line, message);
    }

    private void readFigure(Line line, int message) {
        if (dump != null && dump.isOverBy(line, message)) {
            close();
        }
        if (dump == null) {
            dump = new Dump(line.origin(), lines.pid(), texts);
            id = id == null ? runs.newId() : id;
            pid = pid == NONE ? lines.pid() : pid;
            takenNs = takenNs == NONE ? lines.timeNs() : takenNs;
        }
        Dump.Outcome outcome = lines.pid() == dump.writerPid ? dump.read(line, message) : Dump.Outcome.OTHER;
        if (outcome == Dump.Outcome.DAMAGED) {
            context.findings().unrecognised(line);
        } else if (outcome == Dump.Outcome.READ) {
            Objects.requireNonNull(id).add(line, message);
        }
        if (dump.isComplete()) {
            close();
        }
    }

    private void close() {
        if (dump == null) {
            return;
        }
        Totals totals = dump.totals();
        if (totals == null) {
            context.note("has a GC dump without its totals, which was left out.");
        } else {
            send(dump, totals);
        }
        dump = null;
        forgetProcess();
    }

    /** Its events have no time, as they lie in no window. */
    private void send(Dump whole, Totals totals) {
        totals.setTakenNs(takenNs == NONE ? null : takenNs);
        RunWriter.Facts facts = new RunWriter.Facts(
                Runtimes.ART, name, DeviceRuns.instance(pid), null, null, Coverage.complete, false, whole.maxHeapBytes);
        RunWriter run = RunWriter.start(context, Objects.requireNonNull(id).claim(), facts, NONE);
        Event event = run.next(NONE);
        event.setOrigin(whole.origin);
        event.setTotals(totals);
        run.send(event);
        run.end("the dump ended", NONE);
        context.note("has GC totals from a dump, which cannot tell single pauses, long GCs, causes or survival.");
    }

    private void forgetProcess() {
        pid = NONE;
        takenNs = NONE;
        name = null;
        id = null;
    }

    void finish() {
        if (dump != null) {
            context.findings().cutShort(context.name());
        }
    }
}
