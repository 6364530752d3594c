package io.heapflux.readers.graal;

import static io.heapflux.readers.text.Position.NONE;
import static java.util.Objects.requireNonNull;

import io.heapflux.readers.hotspot.BlindSpots;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.RunId;
import io.heapflux.schemas.events.GcCollection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends each collection at the line that gives its time. All else that is used stands before that line. */
final class GraalParser implements LogParser {
    private final LogContext context;
    private final Map<String, Integer> earlierIds = new HashMap<>();
    private final Head head = new Head();
    private final Summary summary = new Summary();
    private final Details details = new Details();
    private final Epoch epoch = new Epoch(summary);

    private @Nullable ImageRun run;
    private Position first = Position.UNKNOWN;
    private Position last = Position.UNKNOWN;

    GraalParser(LogContext context) {
        this.context = context;
    }

    @Override
    public void accept(Line line) {
        if (!head.find(line)) {
            readBare(line);
            return;
        }
        if (Summary.resembles(line, head.message)) {
            readSummary(line);
        } else if (!line.isTerminated()) {
            context.findings().cutShort(line.sourceName());
            return;
        } else if (line.has(head.message, Head.BEFORE) || line.has(head.message, Head.AFTER)) {
            if (!epoch.read(line, head)) {
                context.findings().unrecognised(line);
            }
        } else {
            details.read(line, head);
        }
        notePosition(line);
    }

    @Override
    public void settle() {
        // Nothing is held back.
    }

    @Override
    public void finish() {
        if (epoch.awaitsTime()) {
            context.findings().cutShort(context.name());
        }
        if (run == null) {
            BlindSpots.ofEmptyRun(context);
        } else {
            run.finish(false);
        }
    }

    @Override
    public Position firstPosition() {
        return first;
    }

    @Override
    public Position lastPosition() {
        return last;
    }

    private void readSummary(Line line) {
        GcCollection gc = summary.read(line, head.message);
        if (gc == null) {
            context.findings().unrecognised(line);
        } else if (head.isNumbered()) {
            details.describe(gc, head.gcId);
            add(gc, new Stamp(head.timeNs, true, head.gcId, head.gcId == 0), line);
        } else {
            add(gc, epoch.stampSummary(head, requireNonNull(gc.getPauseNs())), line);
        }
    }

    private void readBare(Line line) {
        details.readBare(line);
        GcCollection gc = epoch.readTime(line);
        if (gc != null) {
            add(gc, epoch.stamp(), line);
        } else if (line.indexOf(Summary.INCREMENTAL, line.start()) >= 0
                || line.indexOf(Summary.FULL, line.start()) >= 0) {
            context.findings().unrecognised(line);
        }
    }

    private void add(GcCollection gc, Stamp stamp, Line line) {
        if (run == null || details.atStart || run.isContradictedBy(stamp)) {
            if (run != null) {
                run.finish(true);
            }
            run = new ImageRun(context, new RunId(earlierIds), details, gc, stamp);
            details.forgetHeader();
        }
        run.add(gc, stamp, line.origin());
    }

    private void notePosition(Line line) {
        boolean atStart = Details.isHeader(line, head.message);
        if (head.timeNs != NONE || atStart) {
            long gcId = head.isNumbered() ? head.gcId : epoch.stamp().gcId();
            last = new Position(NONE, head.timeNs, gcId, NONE, atStart, false);
            if (first.isUnknown()) {
                first = last;
            } else if (first.uptimeNs() == NONE) {
                first = new Position(NONE, head.timeNs, gcId, NONE, first.atStart(), false);
            }
        }
    }
}
