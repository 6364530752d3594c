package io.heapflux.readers.hotspot;

import io.heapflux.readers.hotspot.Title.Role;
import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.TextCache;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells GC lines from the application's and from damaged ones, and gives each to the run that it belongs to. */
final class UnifiedParser implements LogParser {
    private static final Keywords<String> G1_MARK_WITH_TIMES = Keywords.of("Concurrent Mark (");
    private static final Keywords<String> TITLES =
            Keywords.of("Pause ", "Concurrent ", "Garbage Collection (", "Minor Collection (", "Major Collection (");

    private final LogContext context;
    private final Prefix prefix = new Prefix();
    private final Stamp stamp = new Stamp();
    private final Figures figures = new Figures();
    private final TextCache<Title> titles = new TextCache<>(Title::parse);
    private final TextCache<String> names = new TextCache<>(name -> name);
    private final Map<String, Integer> runIds = new HashMap<>();

    private JvmRun run;
    private @Nullable JvmRun firstRun;
    private boolean tagged;

    UnifiedParser(LogContext context) {
        this.context = context;
        this.run = newRun();
    }

    @Override
    public void accept(Line line) {
        prefix.locate(line);
        if (!line.isTerminated() && !isWhole(line)) {
            context.findings().cutShort(line.sourceName());
        } else if (!read(line)) {
            context.findings().unrecognised(line);
            // A JVM that dies in mid-line leaves the next one to write on the same line.
            if (prefix.locateEmbedded(line, prefix.message())) {
                read(line);
            }
        }
    }

    @Override
    public void settle() {
        run.settle();
    }

    @Override
    public void finish() {
        run.finish(false);
    }

    @Override
    public void finishBeforeSuccessor() {
        run.finish(true);
    }

    @Override
    public Position firstPosition() {
        return (firstRun == null ? run : firstRun).firstPosition();
    }

    @Override
    public Position lastPosition() {
        return run.lastPosition();
    }

    /** Returns false for a line that looks like GC output and was not understood. */
    private boolean read(Line line) {
        int message = prefix.message();
        if (prefix.isDebugOrTrace(line)) {
            return true;
        } else if (Stalls.isStall(line, message)) {
            readStamp(line);
            return run.stall(line);
        } else if (!prefix.hasGcId()) {
            return readWithoutId(line, message);
        }
        return TITLES.standAt(line, message) ? readTitled(line, message) : run.detail(line);
    }

    private boolean readTitled(Line line, int message) {
        figures.read(line, message);
        int titleEnd = G1_MARK_WITH_TIMES.standAt(line, message) ? line.indexOf('(', message) - 1 : figures.titleEnd;
        Title title = titles.get(line, message, titleEnd);
        if (title.role() == Role.GARBLED || title.role() == Role.DETAIL) {
            return title.role() == Role.DETAIL;
        }
        if (title.role() == Role.CONCURRENT_PHASE
                && (!figures.hasDuration() || title.name().indexOf(':') >= 0)) {
            return true;
        }
        tagged = prefix.isGcTagged();
        readStamp(line);
        if (run.isContradictedBy(title)) {
            beginRun();
        }
        return run.titled(line, title);
    }

    private boolean readWithoutId(Line line, int message) {
        if (line.endsWith(" messages dropped due to async logging")) {
            run.dropped();
            return true;
        }
        if (Header.beginsRun(line, message) && (prefix.isGcTagged() || !tagged)) {
            tagged = prefix.isGcTagged();
            stamp.read(line, prefix);
            if (run.isPastHeader(Header.announced(line, message))) {
                beginRun();
            }
        }
        if (prefix.isGcTagged() || !tagged) {
            run.remark(line);
        }
        return !looksLikePause(line, message);
    }

    private boolean looksLikePause(Line line, int message) {
        int id = line.indexOf("GC(", message);
        if (id == message) {
            return prefix.decorators() > 0 || line.indexOf(" Pause ", id) > 0;
        }
        if (id > 0) {
            return line.isDigit(id + 3) && line.indexOf(") Pause ", id) > 0;
        }
        return prefix.isOnlyGcTagged(line) && line.indexOf("Pause ", message) >= 0 && line.endsWith("ms");
    }

    private void readStamp(Line line) {
        stamp.read(line, prefix);
        if (run.isContradictedByStamp()) {
            beginRun();
        }
    }

    private void beginRun() {
        run.finish(true);
        firstRun = firstRun == null ? run : firstRun;
        run = newRun();
    }

    private JvmRun newRun() {
        return new JvmRun(context, new RunId(runIds), prefix, stamp, figures, names);
    }

    /** A last line without a line break counts only if it ends as a whole record does: in its last figure's unit. */
    private boolean isWhole(Line line) {
        int message = prefix.message();
        if (line.has(message, CmsCycles.SUMMARY)) {
            return line.endsWith("K)");
        }
        boolean endsInTime = line.endsWith("s") && line.isDigit(line.end() - (line.endsWith("ms") ? 3 : 2));
        boolean isRecord = TITLES.standAt(line, message) || Stalls.isStall(line, message) || line.has(message, "User=");
        return isRecord && (endsInTime || line.endsWith("%)"));
    }
}
