package io.heapflux.readers.text;

import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Passes on the lines of one file or pipe oldest first. It holds the first ones until their order is known, and all of
 * them if that is newest first. The lines of a live log are held only while they seem to be so.
 */
public final class LineOrder {
    /** What comes further ahead of the first GC line is no part of its record. */
    private static final long MAX_BYTES_BEFORE_GC = 1 << 20;

    private static final long MAX_UNDECIDED_BYTES = 32 << 20;

    private enum State {
        UNDECIDED,
        /** A live log's GC lines were passed on before its order was known. */
        WATCHING,
        FORWARDS,
        BACKWARDS
    }

    private final Lines lines;
    private final Predicate<Line> isGcLine;
    private final Consumer<Line> reader;
    private final Findings findings;
    private final Direction direction = new Direction();
    private final Spool held = new Spool();
    private State state = State.UNDECIDED;
    private boolean sawGcLine;
    private boolean passedOn;
    private long watchedBytes;

    public LineOrder(Lines lines, Predicate<Line> isGcLine, Consumer<Line> reader, Findings findings) {
        this.lines = lines;
        this.isGcLine = isGcLine;
        this.reader = reader;
        this.findings = findings;
        lines.recogniseBy(isGcLine);
    }

    public boolean isOf(Lines other) {
        return lines.equals(other);
    }

    public boolean isBackwards() {
        return state == State.BACKWARDS;
    }

    /** Takes the lines that there are now. */
    public void read() throws IOException {
        for (Line line = lines.next(); line != null; line = lines.next()) {
            if (state == State.FORWARDS) {
                reader.accept(line);
            } else {
                take(line);
            }
        }
        if (!lines.isGrowing() || (state == State.UNDECIDED && !direction.mayBeBackwards())) {
            release();
        }
    }

    /** Passes on what is held, since no more has come. */
    public void release() throws IOException {
        if (state == State.UNDECIDED && sawGcLine) {
            state = direction.isBackwards() ? State.BACKWARDS : State.WATCHING;
        }
        passedOn |= sawGcLine;
        if (isBackwards()) {
            held.drainBackwards(direction.isForwardsWithinDate(), reader);
        } else {
            held.drain(reader);
        }
    }

    private void take(Line line) throws IOException {
        if (state != State.BACKWARDS || (line.dateNs != Position.NONE && held.bytes() < MAX_UNDECIDED_BYTES)) {
            boolean gcLine = isGcLine.test(line);
            if (gcLine) {
                lines.learnFrom(line);
                sawGcLine = true;
            }
            direction.see(line, gcLine);
        }
        if (state == State.WATCHING) {
            watch(line);
            return;
        } else if (state == State.BACKWARDS && passedOn) {
            noteOrder(line);
        }
        // The end of such a file is the oldest line, and seldom has a line break.
        line.terminated |= isBackwards() || direction.isBackwards();
        held.add(line);
        if (state == State.UNDECIDED) {
            decide();
        }
    }

    private void decide() throws IOException {
        if (sawGcLine && (direction.isCertain() || held.bytes() > MAX_UNDECIDED_BYTES)) {
            state = direction.isBackwards() ? State.BACKWARDS : State.FORWARDS;
        }
        if (state == State.FORWARDS || (state == State.UNDECIDED && !sawGcLine && held.bytes() > MAX_BYTES_BEFORE_GC)) {
            held.drain(reader);
        }
    }

    private void watch(Line line) {
        watchedBytes += line.end - line.start;
        if (direction.isBackwards()) {
            noteOrder(line);
        }
        if (direction.isCertain() || watchedBytes > MAX_UNDECIDED_BYTES) {
            state = State.FORWARDS;
        }
        reader.accept(line);
    }

    private void noteOrder(Line line) {
        findings.note(line.sourceName() + " has its newest line first and came in several parts, so its runs are broken"
                + " up and pauses may be missing. Send it oldest first, or save it to a file.");
    }
}
