package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Continuity;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.events.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Counts the GCs that one run's log lacks, by their ids. Any gap counts at a {@linkplain Continuity#addSeam seam} or
 * once the JVM has dropped lines, and elsewhere one that its collector would not leave. Each lost GC is given a
 * sequence number that is not sent, and so shows as one lost event. A long cycle that had lost only its first lines
 * is later sent under that number, which takes the loss back.
 */
public final class GcIdGaps implements Consumer<Event> {
    static final long ANY_GAP = Long.MAX_VALUE;

    /** Only a damaged id makes a longer gap. */
    private static final long MAX_GAP = 10_000_000;

    private static final int MAX_REMEMBERED = 16;

    /** The sequence number is {@code NONE} until the run's next event. */
    private record Gap(long firstId, long count, long firstSequence) {
        boolean holds(long gcId) {
            return gcId >= firstId && gcId - firstId < count;
        }
    }

    private final Continuity continuity;
    private final Consumer<Event> sink;
    private final Deque<Long> highestIdAtUnsent = new ArrayDeque<>();
    private final List<Gap> gaps = new ArrayList<>();
    private final Set<Long> turnedUp = new HashSet<>();
    private boolean unnumbered;
    private int seams;
    private long highestId = NONE;
    private long highestBeforeSeam = NONE;
    private boolean behindSeam;
    private long perhapsEnclosingId = NONE;
    private boolean dropsLines;

    /** A lone id that was passed over for no known reason. Its thread may only be slow to log it. */
    private long overtakenId = NONE;

    public GcIdGaps(LogContext context) {
        continuity = context.continuity();
        sink = context.sink();
    }

    /** Passes on an event of the run. A GC is accounted for only now, since one that is held back dies with a collector. */
    @Override
    public void accept(Event event) {
        if (event.getStart() == null && event.getEnd() == null) {
            continuity.setCountedGcId(highestIdAtUnsent.removeFirst());
        }
        sink.accept(event);
    }

    /** Says that the JVM has dropped lines before the next. */
    void seeDrop() {
        dropsLines = true;
        highestBeforeSeam = highestId;
    }

    /** Takes an id from a log in which gaps are usual. */
    public void see(long gcId, boolean mayBeNested) {
        see(gcId, mayBeNested, ANY_GAP);
    }

    /**
     * Takes the id of a pause that has ended, or of any step of a cycle, before its event is made.
     *
     * @param mayBeNested it is a full pause, which the young pause with the id before may still enclose
     * @param usualGap how many ids before this one a whole log may lack
     */
    void see(long gcId, boolean mayBeNested, long usualGap) {
        if (gcId == NONE) {
            return;
        }
        noticeSeam(gcId);
        if (perhapsEnclosingId != NONE && perhapsEnclosingId != gcId) {
            lose(perhapsEnclosingId, 1);
        }
        perhapsEnclosingId = NONE;
        if (gcId == overtakenId) {
            gaps.removeIf(gap -> gap.firstSequence() == NONE && gap.firstId() == gcId);
        }
        if (gcId > highestId) {
            boolean announced = behindSeam || dropsLines;
            if (highestId != NONE && gcId - highestId - 1 > (announced ? 0 : usualGap)) {
                overtakenId = !announced && gcId == highestId + 2 ? gcId - 1 : NONE;
                perhapsEnclosingId = mayBeNested ? gcId - 1 : NONE;
                lose(highestId + 1, gcId - highestId - (mayBeNested ? 2 : 1));
            }
            behindSeam = false;
            highestId = gcId;
        }
    }

    long highestId() {
        return highestId;
    }

    /** Takes the id of a cycle that another has followed, though its end was not seen. */
    public void seeUnfinished(long gcId) {
        if (gcId != NONE && gcId <= highestBeforeSeam && gaps.stream().noneMatch(gap -> gap.holds(gcId))) {
            lose(gcId, 1);
        }
    }

    /** Returns the run's next event, behind the numbers of what was lost. The id is that of a collection, or NONE. */
    public Event next(RunWriter writer, long endNs, long gcId) {
        highestIdAtUnsent.addLast(highestId);
        number(writer);
        for (int i = 0; i < gaps.size(); i++) {
            Gap gap = gaps.get(i);
            if (gap.holds(gcId) && turnedUp.add(gcId)) {
                return writer.found(gap.firstSequence() + gcId - gap.firstId(), endNs);
            }
        }
        return writer.next(endNs);
    }

    /** Counts what is lost before the run's end, which includes the GCs that had begun when lines were dropped. */
    void end(RunWriter writer, long highestBegunId) {
        if (dropsLines && highestId != NONE) {
            lose(perhapsEnclosingId, perhapsEnclosingId == NONE ? 0 : 1);
            lose(highestId + 1, highestBegunId - highestId);
        }
        number(writer);
    }

    private void number(RunWriter writer) {
        if (unnumbered) {
            unnumbered = false;
            gaps.replaceAll(gap ->
                    gap.firstSequence() == NONE ? new Gap(gap.firstId(), gap.count(), writer.lose(gap.count())) : gap);
        }
    }

    private void noticeSeam(long gcId) {
        if (seams != continuity.seams()) {
            seams = continuity.seams();
            behindSeam = true;
            long resumedId = continuity.takeResumedGcId();
            // A JVM's first GC follows nothing that was counted.
            highestId = highestId == NONE && gcId == 0 ? NONE : Math.max(highestId, resumedId);
            highestBeforeSeam = highestId;
        }
    }

    private void lose(long firstId, long count) {
        if (count > 0 && count <= MAX_GAP) {
            if (gaps.size() == MAX_REMEMBERED) {
                turnedUp.removeIf(gaps.remove(0)::holds);
            }
            gaps.add(new Gap(firstId, count, NONE));
            unnumbered = true;
        }
    }
}
