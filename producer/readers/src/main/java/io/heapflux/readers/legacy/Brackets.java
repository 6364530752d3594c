package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.legacy.Label.Role;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Follows the nesting inside a pause's record, which can span lines, up to the time that closes it. Text that it does
 * not know is passed over, so tables, statistics and other threads' words may stand anywhere in between.
 */
final class Brackets {
    private static final int MAX_DEPTH = 32;

    private final Quantities quantities = new Quantities();
    private final Label[] labels = new Label[MAX_DEPTH];

    /** An unknown bracket may outlast its line if it has a stamp. For a space: its sizes have been read. */
    private final boolean[] marked = new boolean[MAX_DEPTH];

    private int depth;
    private @Nullable PauseRecord record;

    /** Returns the innermost open pause. */
    @Nullable
    PauseRecord record() {
        return record;
    }

    void clear() {
        depth = 0;
        record = null;
    }

    /** Returns whether a pause that begins now lies inside the open one, and is not the sign that its end was lost. */
    boolean admitsInnerPause(boolean mayBeCms) {
        if (record == null || record.outer != null || record.hasInner || record.heap != null || depth == MAX_DEPTH) {
            return false;
        }
        boolean bare = record.label.equals(Label.GC) && record.cause == null && record.young == null && depth == 1;
        return record.remark
                || PauseRecord.FINAL_REMARK.equals(record.cause)
                || (bare && mayBeCms)
                || labels[depth - 1].text().equals("Class Histogram");
    }

    void openPause(PauseRecord pause) {
        if (record != null) {
            record.hasInner = true;
        }
        pause.outer = record;
        record = pause;
        push(pause.label, false);
    }

    void openPart(PauseRecord pause, Label label, boolean stamped) {
        pause.collectsOld |= label.role() == Role.OLD;
        push(label.isSpace() || label.role() == Role.PHASE ? label : Label.UNKNOWN, stamped);
    }

    /** Returns the next closing bracket, or -1 if the line ends or another bracket opens first. */
    static int closeOf(Line line, int from) {
        int close = line.indexOf(']', from);
        return close >= 0 && line.indexOf('[', from, close) < 0 ? close : -1;
    }

    private void push(Label label, boolean stamped) {
        if (depth < MAX_DEPTH) {
            labels[depth] = label;
            marked[depth++] = stamped && label.role() == Role.UNKNOWN;
        }
    }

    /** Takes a closing bracket, with the time before it or {@code BAD}. Returns whether it ends the pause. */
    boolean close(PauseRecord pause, long durationNs) {
        Label top = labels[depth - 1];
        if (durationNs == BAD) {
            if (top.role() == Role.UNKNOWN || (top.isSpace() && marked[depth - 1])) {
                depth--;
            }
            return false;
        }
        depth--;
        if (top.role() == Role.PAUSE) {
            record = pause.outer;
            return true;
        }
        if (top.role() != Role.UNKNOWN) {
            pause.addPhase(top.text(), durationNs);
        }
        return false;
    }

    /** Forgets brackets that never close, such as those of address ranges and array classes. */
    void endLine() {
        while (depth > 0 && labels[depth - 1].role() == Role.UNKNOWN && !marked[depth - 1]) {
            depth--;
        }
    }

    /** Reads the sizes around a {@code -} or {@code (}, or else the note that begins there. Returns the next index. */
    int readSign(PauseRecord pause, Line line, int sign) {
        boolean behindSize = line.isDigit(sign - 2) && Quantities.shiftOfUnit(line, sign - 1) >= 0;
        if (behindSize) {
            int from = Quantities.numberEndingAt(line, sign - 1);
            boolean isChange = line.at(sign) == '-';
            Usage usage = isChange ? quantities.change(line, from) : quantities.occupancy(line, from);
            if (usage != null && usage.getCommittedAfterBytes() != null) {
                assign(pause, usage, isChange);
                return quantities.next();
            }
        } else if (line.at(sign) == '(') {
            pause.readNote(line, sign);
        } else if (isFailureMark(line, sign)) {
            pause.fail(
                    pause.label.equals(Label.G1_PAUSE) ? PauseRecord.TO_SPACE_EXHAUSTED : PauseRecord.PROMOTION_FAILED);
        }
        return sign + 1;
    }

    /** Two dashes are all that Parallel, and G1 without details, say of objects that found no room. */
    private boolean isFailureMark(Line line, int dash) {
        if (line.at(dash + 1) != '-' || line.at(dash - 1) == '-' || labels[depth - 1].role() != Role.PAUSE) {
            return false;
        }
        int next = line.skipSpaces(dash + 2);
        return next == line.end() || line.isDigit(next) || line.at(next) == '[' || line.has(next, "Adaptive");
    }

    private void assign(PauseRecord pause, Usage usage, boolean isChange) {
        // Neither a phase nor a space that has its sizes takes any, so its closing bracket was lost.
        while (isChange
                && (labels[depth - 1].role() == Role.PHASE || (labels[depth - 1].isSpace() && marked[depth - 1]))) {
            depth--;
        }
        Label top = labels[depth - 1];
        if (top.role() == Role.PAUSE && pause.heap == null) {
            pause.heap = usage;
            pause.onlyMarks = !isChange;
        } else if (top.isSpace() && isChange) {
            pause.setSizes(top, usage);
            marked[depth - 1] = true;
        }
    }
}
