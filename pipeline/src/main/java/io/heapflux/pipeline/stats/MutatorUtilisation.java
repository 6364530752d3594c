package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.results.Utilisation;
import io.heapflux.schemas.state.WindowState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The most pause time in any interval of each span. Sliding an interval until it ends where a pause does never makes it
 * hold less, so only those are tried. Pauses that overlap, as rounded stamps make them, count once.
 */
final class MutatorUtilisation {
    private static final long NS_PER_MS = 1_000_000;
    private static final long[] SPANS_NS = {10 * NS_PER_MS, 100 * NS_PER_MS, 1000 * NS_PER_MS, 10_000 * NS_PER_MS};
    private static final int LONGEST = SPANS_NS.length - 1;
    /** A span that holds more pauses than this becomes unknown, which bounds the checkpoint. */
    private static final int MAX_PAUSES = 1 << 16;

    /** Each pause is its start, its end, and the pause time before it. */
    private static final int WIDTH = 3;

    private final long[] worstNs = new long[SPANS_NS.length];
    private final long[] worstEndNs = new long[SPANS_NS.length];
    /** For each span, where the oldest pause that reaches into it stands. */
    private final int[] oldest = new int[SPANS_NS.length];

    private long[] pauses = {};
    private int size;

    MutatorUtilisation() {}

    MutatorUtilisation(WindowState state) {
        List<Long> steps = state.getPauseSteps();
        long timeNs = 0;
        for (int i = 0; i < steps.size(); i += 2) {
            timeNs += steps.get(i) + steps.get(i + 1);
            add(timeNs, steps.get(i + 1));
        }
        List<Long> worst = state.getWorstPaused();
        for (int span = 0; span < SPANS_NS.length; span++) {
            worstNs[span] = worst.isEmpty() ? UNKNOWN : worst.get(2 * span);
            worstEndNs[span] = worst.isEmpty() ? 0 : worst.get(2 * span + 1);
        }
    }

    void add(long endNs, long pauseNs) {
        if (size > 0 && endNs < pauses[size - WIDTH + 1]) {
            // One that comes out of order counts by itself.
            for (int span = 0; span < SPANS_NS.length; span++) {
                note(span, Math.min(pauseNs, SPANS_NS[span]), endNs);
            }
            return;
        }
        long startNs = endNs - pauseNs;
        long beforeNs = size == 0 ? 0 : pauses[size - 1] + pauses[size - 2] - pauses[size - 3];
        while (size > 0 && pauses[size - WIDTH + 1] >= startNs) {
            size -= WIDTH;
            startNs = Math.min(startNs, pauses[size]);
            beforeNs = pauses[size + 2];
        }
        append(startNs, endNs, beforeNs);
        long totalNs = beforeNs + endNs - startNs;
        for (int span = 0; span < SPANS_NS.length; span++) {
            long fromNs = endNs - SPANS_NS[span];
            int at = Math.min(oldest[span], size - WIDTH);
            while (pauses[at + 1] <= fromNs || size - at > MAX_PAUSES * WIDTH) {
                worstNs[span] = pauses[at + 1] > fromNs ? UNKNOWN : worstNs[span];
                at += WIDTH;
            }
            oldest[span] = at;
            note(span, totalNs - pauses[at + 2] - Math.max(0, fromNs - pauses[at]), endNs);
        }
    }

    /** Lets time go on from another point. */
    void forgetRecentPauses() {
        size = 0;
        Arrays.fill(oldest, 0);
    }

    List<Utilisation> toRecords(long runNs) {
        List<Utilisation> records = new ArrayList<>(SPANS_NS.length);
        for (int span = 0; span < SPANS_NS.length && SPANS_NS[span] <= runNs; span++) {
            if (worstNs[span] != UNKNOWN) {
                records.add(new Utilisation(
                        SPANS_NS[span] / NS_PER_MS,
                        (SPANS_NS[span] - worstNs[span]) / (double) SPANS_NS[span],
                        worstNs[span] == 0 ? null : worstEndNs[span] / NS_PER_MS));
            }
        }
        return records;
    }

    void saveTo(WindowState state) {
        List<Long> worst = new ArrayList<>();
        for (int span = 0; span < SPANS_NS.length; span++) {
            worst.add(worstNs[span]);
            worst.add(worstEndNs[span]);
        }
        List<Long> steps = new ArrayList<>();
        for (int at = oldest[LONGEST]; at < size; at += WIDTH) {
            steps.add(pauses[at] - (steps.isEmpty() ? 0 : pauses[at - WIDTH + 1]));
            steps.add(pauses[at + 1] - pauses[at]);
        }
        state.setWorstPaused(worst);
        state.setPauseSteps(steps);
    }

    private void note(int span, long pausedNs, long endNs) {
        if (pausedNs > worstNs[span] && worstNs[span] != UNKNOWN) {
            worstNs[span] = pausedNs;
            worstEndNs[span] = endNs;
        }
    }

    private void append(long startNs, long endNs, long beforeNs) {
        if (size == pauses.length) {
            int expired = Math.min(oldest[LONGEST], size);
            size -= expired;
            int wanted = size + (size / WIDTH / 2 + 4) * WIDTH;
            // An array of about the right size is used again.
            long[] next = wanted < pauses.length / 2 || wanted > pauses.length ? new long[wanted + 4 * WIDTH] : pauses;
            System.arraycopy(pauses, expired, next, 0, size);
            pauses = next;
            Arrays.setAll(oldest, span -> oldest[span] - expired);
        }
        pauses[size++] = startNs;
        pauses[size++] = endNs;
        pauses[size++] = beforeNs;
    }
}
