package io.heapflux.pipeline.stats;

import io.heapflux.schemas.state.SequenceState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells a run's new events from repeats, and finds the lost ones. */
public final class SequenceTracker {
    /** What {@link #admit} returns for a number seen before. */
    public static final long DUPLICATE = Long.MIN_VALUE;

    /** Past this many gaps the oldest is forgotten, and its events stay lost. */
    static final int MAX_GAPS = 64;

    /** From the first missing number to the one after the last. */
    private final TreeMap<Long, Long> gaps = new TreeMap<>();

    private long next;
    private boolean reported;

    public SequenceTracker() {}

    /** Goes on with a run whose numbers below this one were all seen. */
    public SequenceTracker(long next) {
        this.next = next;
    }

    public SequenceTracker(SequenceState state) {
        next = state.getNext();
        reported = state.getReported();
        for (int i = 0; i < state.getGaps().size(); i += 2) {
            gaps.put(state.getGaps().get(i), state.getGaps().get(i + 1));
        }
    }

    /** Returns the change in lost events: the size of the gap before this one, or -1 if it had been given up. */
    public long admit(long sequence) {
        if (sequence >= next) {
            long lost = sequence - next;
            addGap(next, sequence);
            next = sequence + 1;
            reported = false;
            return lost;
        }
        Map.Entry<Long, Long> gap = gaps.floorEntry(sequence);
        if (gap == null || sequence >= gap.getValue()) {
            return DUPLICATE;
        }
        gaps.remove(gap.getKey());
        addGap(gap.getKey(), sequence);
        addGap(sequence + 1, gap.getValue());
        reported = false;
        return -1;
    }

    private void addGap(long from, long to) {
        if (from < to) {
            gaps.put(from, to);
            if (gaps.size() > MAX_GAPS) {
                gaps.pollFirstEntry();
            }
        }
    }

    public boolean hasGaps() {
        return !gaps.isEmpty();
    }

    public long last() {
        return next - 1;
    }

    /** Returns whether the run's latest summary holds every event so far. */
    public boolean isReported() {
        return reported;
    }

    public void markReported() {
        reported = true;
    }

    public SequenceState toState() {
        List<Long> bounds = new ArrayList<>();
        gaps.forEach((from, to) -> bounds.addAll(List.of(from, to)));
        return new SequenceState(next, bounds, reported);
    }
}
