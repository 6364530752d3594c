package io.heapflux.readers.follow;

import static java.util.Objects.requireNonNull;

import io.heapflux.readers.TextLog;
import io.heapflux.readers.source.OpenFile;
import io.heapflux.readers.text.Continuity;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.collector.ChainMark;
import io.heapflux.schemas.collector.PartMark;
import io.heapflux.schemas.events.Event;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The parts of a log that were written after each other, read by one reader. The last may still grow. */
final class Chain implements Closeable {
    private record Finished(Head head, long readBytes, long settledBytes) {}

    private static final long GONE_NS = TimeUnit.HOURS.toNanos(1);

    private final LogContext context;
    private final Continuity continuity = new Continuity();
    private final RunLedger ledger;
    private final TextLog log;
    private final Settling settling;
    private final byte[] buffer;
    private final List<Finished> finished = new ArrayList<>();
    private final UndatedRuns undated = new UndatedRuns();
    private @Nullable Part part;
    private @Nullable GrowingText text;
    /** Where the lines ended before the restart. It stands in until the reader knows. */
    private Position savedEnd = Position.UNKNOWN;

    private Instant written = Instant.EPOCH;
    private long activeNs = Position.NONE;
    private long settledBytes;
    private boolean truncated;
    private boolean unwatched;

    /** The buffer may be shared with whatever else runs on this thread. */
    Chain(LogContext output, byte[] buffer) {
        this.buffer = buffer;
        ledger = new RunLedger(output.sink(), output.options().instance(), this::shiftOfUndatedRun, continuity);
        context = output.followedBy(ledger, continuity);
        log = new TextLog(context);
        settling = new Settling(log);
    }

    /** Takes its parts out of the pool, and reads them again in silence, as far as it had come. */
    void restore(ChainMark mark, List<Part> pool, long nowNs) throws IOException {
        ledger.mute();
        for (PartMark saved : mark.getParts()) {
            finishPart();
            boolean last = saved.equals(mark.getParts().get(mark.getParts().size() - 1));
            Part found = take(pool, candidate -> candidate.head().matches(saved, last));
            Part copy = found != null || !last
                    ? null
                    : take(pool, candidate -> candidate.head().isEarlierCopyOf(saved));
            if (found != null) {
                readAgain(found, saved, saved.getReadBytes());
            } else if (copy != null) {
                readAgain(
                        copy, saved, Math.min(saved.getReadBytes(), copy.head().length()));
            }
        }
        ledger.unmute(mark.getRuns(), mark.getCountedGcId() != null);
        continuity.resumeAfter(Objects.requireNonNullElse(mark.getCountedGcId(), mark.getGcId()));
        settling.grew(nowNs);
        savedEnd = new Position(mark.getWallNs(), mark.getUptimeNs(), mark.getGcId(), mark.getPid(), false, false);
        unwatched = true;
    }

    ChainMark mark() {
        List<PartMark> parts = new ArrayList<>();
        finished.forEach(done -> parts.add(done.head().mark(done.readBytes(), done.settledBytes())));
        if (part != null) {
            parts.add(part.head().mark(part.file().readBytes(), settledBytes));
        }
        Position end = end();
        return new ChainMark(
                parts, ledger.marks(), end.wallNs(), end.uptimeNs(), end.gcId(), end.pid(), continuity.countedGcId());
    }

    /** Reads up to one buffer, and returns whether there is more to read. */
    boolean readOn(Listing listing, long nowNs) throws IOException {
        Listing.Entry file = part == null ? null : listing.find(part.entry());
        written = file == null ? written : file.modified().toInstant();
        int count = part == null || truncated ? 0 : read(part, buffer.length, true);
        if (count > 0) {
            settling.grew(nowNs);
        }
        if (count > 0 || file != null || activeNs == Position.NONE) {
            activeNs = nowNs;
        }
        return count == buffer.length;
    }

    /** Call it only when all there is has been read, since the rest of a record may be in the next part. */
    void settleIfDue(long nowNs) {
        if (settling.settleIfDue(nowNs)) {
            noteSettled();
        }
    }

    /** A deleted file can still be written to, so it is held for a while. */
    boolean isLongGone(long nowNs) {
        return activeNs != Position.NONE && nowNs - activeNs > GONE_NS;
    }

    Instant written() {
        return written;
    }

    /** After truncation, goes on in the copy that was made first, which may have lines that were not read yet. */
    void moveToCopy(List<Part> pool) throws IOException {
        Part original = part;
        if (original == null || !truncated) {
            return;
        }
        truncated = false;
        Part copy = take(pool, candidate -> candidate.head().covers(original.head()));
        if (copy == null) {
            // The original was written to between the copy and the truncation.
            copy = take(
                    pool,
                    candidate -> !candidate.entry().isSameFile(original.entry())
                            && !candidate.head().isEmpty()
                            && original.head().covers(candidate.head()));
        }
        if (copy == null) {
            finishPart();
            unwatched = true;
            return;
        }
        original.file().close();
        part = copy;
        readUpTo(original.file().readBytes(), false);
        if (copy.file().readBytes() < original.file().readBytes()) {
            // The lines that the copy lacks have released what its last ones held back.
            noteSettled();
        }
    }

    /** Returns whether the writer has gone on in this part. */
    boolean isContinuedBy(Part next, Listing listing) {
        return part == null
                || listing.showsRotated(part.entry())
                || next.first().mayFollow(end())
                || next.first().carriesOn(end());
    }

    void continueWith(Part next) throws IOException {
        finishPart();
        Position end = end();
        Position first = next.first();
        if (!first.mayFollow(end) && !first.carriesOn(end)) {
            if (!first.isUnknown() && !end.isUnknown()) {
                ledger.forgetAwaited();
                continuity.resumeAfter(Position.NONE);
            }
        } else if (unwatched && continuity.countedGcId() == Position.NONE) {
            ledger.suspectGap();
        }
        begin(next);
    }

    /** Says whether the log may have been rotated more often than can be seen. */
    void setUnwatched(boolean value) {
        unwatched = value;
    }

    /** Returns whether the file is one that it reads or has read, or a copy of one. */
    boolean covers(Head head) {
        return (part != null && !truncated && part.head().covers(head))
                || finished.stream().anyMatch(done -> done.head().covers(head));
    }

    void forgetPartsOtherThan(Collection<Head> present) {
        finished.removeIf(done -> present.stream().noneMatch(done.head()::covers));
    }

    boolean isTruncated() {
        return truncated;
    }

    boolean reads(Listing.Entry file) {
        return part != null && !truncated && part.entry().isSameFile(file);
    }

    void settle() {
        log.settle();
        noteSettled();
    }

    @Override
    public void close() throws IOException {
        if (part != null) {
            part.file().close();
        }
    }

    /** Brings the reader to where it was, so that it holds back nothing that was published. */
    private void readAgain(Part found, PartMark saved, long bytes) throws IOException {
        begin(found);
        Long settled = saved.getSettledBytes();
        if (settled != null && settled > 0) {
            readUpTo(Math.min(settled, bytes), true);
            settle();
        }
        readUpTo(bytes, true);
        if (found.file().readBytes() < saved.getReadBytes()) {
            settle();
        }
    }

    private void noteSettled() {
        settledBytes = part == null ? 0 : part.file().readBytes();
    }

    private long shiftOfUndatedRun(Event start) {
        if (!undated.hasSeen(start)) {
            undated.lookUpTo(written);
            if (part != null) {
                part.lookAhead(undated::see);
            }
        }
        return undated.shiftNs(start);
    }

    private Position end() {
        Position end = log.lastPosition();
        return end.isUnknown() || (end.gcId() == Position.NONE && savedEnd.gcId() != Position.NONE) ? savedEnd : end;
    }

    private void begin(Part next) {
        part = next;
        settledBytes = 0;
        continuity.addSeam();
        written = next.entry().modified().toInstant();
        text = new GrowingText(log, next.file().name(), next.file().fileName(), context.findings());
    }

    private void finishPart() throws IOException {
        if (part != null) {
            if (text != null) {
                text.end();
            }
            finished.add(new Finished(part.head(), part.file().readBytes(), settledBytes));
            close();
        }
        part = null;
        truncated = false;
    }

    private void readUpTo(long offset, boolean parse) throws IOException {
        Part reading = part;
        if (reading == null) {
            return;
        }
        long left = offset - reading.file().readBytes();
        while (left > 0 && read(reading, (int) Math.min(left, buffer.length), parse) > 0) {
            left = offset - reading.file().readBytes();
        }
    }

    /** Gives up the rest of a part that cannot be read, so that one bad file does not stop the others. */
    private int read(Part from, int limit, boolean parse) throws IOException {
        try {
            long offset = from.file().readBytes();
            int count = from.file().readOn(buffer, limit);
            truncated = count == OpenFile.TRUNCATED;
            if (count > 0 && parse) {
                from.head().extend(offset, buffer, count);
                requireNonNull(text).append(buffer, count);
            }
            return count;
        } catch (IOException | BadInputException e) {
            context.findings().note("The rest of " + from.file().name() + " is skipped: " + e.getMessage() + ".");
            text = null;
            finishPart();
            return 0;
        }
    }

    private static @Nullable Part take(List<Part> pool, Predicate<Part> wanted) {
        // A head of a few bytes fits later parts too, and a copy that is still being made is later than its original.
        Part earliest = pool.stream().filter(wanted).min(Part.BY_FILE_TIME).orElse(null);
        Part found = earliest == null
                ? null
                : pool.stream()
                        .filter(wanted)
                        .filter(part -> part.hasOutgrown(earliest))
                        .findFirst()
                        .orElse(earliest);
        pool.remove(found);
        return found;
    }
}
