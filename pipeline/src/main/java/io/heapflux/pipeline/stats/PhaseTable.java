package io.heapflux.pipeline.stats;

import static io.heapflux.pipeline.stats.Rates.millis;
import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.results.PhaseTimes;
import io.heapflux.schemas.state.KindState;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The count, total and extremes of each phase of one kind of collection, and of its final pause. */
final class PhaseTable {
    /** Ark's name for the pause that finishes a collection. A concurrent cycle lists it as a phase. */
    static final String FINAL_PAUSE = "TotalGC";

    /** Names are open text, so those past this many are not kept. */
    private static final int MAX_PHASES = 32;

    private static final int COUNT = 0;
    private static final int TOTAL = 1;
    private static final int MIN = 2;
    private static final int MAX = 3;
    private static final int ROW = 4;

    private String[] names = {FINAL_PAUSE};
    private long[] rows = new long[ROW];

    PhaseTable() {}

    PhaseTable(KindState state) {
        names = state.getPhaseNames().toArray(String[]::new);
        rows = state.getPhaseTimes().stream().mapToLong(Long::longValue).toArray();
    }

    void add(FlatEvent gc) {
        if (gc.pauseNs != UNKNOWN) {
            add(0, gc.pauseNs);
        }
        int row = 0;
        for (int i = 0; i < gc.phaseCount; i++) {
            row = rowOf(gc.phaseNames[i], row + 1);
            if (row > 0 || (row == 0 && gc.pauseNs == UNKNOWN)) {
                add(row, gc.phaseNs[i]);
            }
        }
    }

    /** Returns -1 if there is no room. Phases mostly come in the same order, so the search starts at the next row. */
    private int rowOf(String name, int expected) {
        for (int i = 0, row = expected; i < names.length; i++, row++) {
            row = row < names.length ? row : 0;
            if (names[row].equals(name)) {
                return row;
            }
        }
        if (names.length > MAX_PHASES) {
            return -1;
        }
        names = Arrays.copyOf(names, names.length + 1);
        rows = Arrays.copyOf(rows, names.length * ROW);
        names[names.length - 1] = name;
        return names.length - 1;
    }

    private void add(int row, long ns) {
        int at = row * ROW;
        rows[at + MIN] = rows[at + COUNT] == 0 ? ns : Math.min(rows[at + MIN], ns);
        rows[at + MAX] = Math.max(rows[at + MAX], ns);
        rows[at + TOTAL] += ns;
        rows[at + COUNT]++;
    }

    @Nullable
    PhaseTimes finalPauses() {
        return rows[COUNT] == 0 ? null : times(0);
    }

    List<PhaseTimes> phases() {
        return IntStream.range(1, names.length).mapToObj(this::times).toList();
    }

    private PhaseTimes times(int row) {
        int at = row * ROW;
        double totalMs = millis(rows[at + TOTAL]);
        return new PhaseTimes(
                names[row],
                rows[at + COUNT],
                totalMs,
                millis(rows[at + MIN]),
                millis(rows[at + MAX]),
                totalMs / rows[at + COUNT]);
    }

    void saveTo(KindState state) {
        state.setPhaseNames(List.of(names));
        state.setPhaseTimes(Arrays.stream(rows).boxed().toList());
    }
}
