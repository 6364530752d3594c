package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;

import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.RecentGc;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's latest collections, as evidence. */
final class RecentGcs {
    static final int KEPT = 5;

    private static final int FIELDS = 5;
    private static final GcKind[] KINDS = GcKind.values();

    private final long[] figures = new long[KEPT * FIELDS];
    final @Nullable String[] causes = new String[KEPT];
    private long count;

    @SuppressWarnings("EnumOrdinal") // Avro stores an enum in the same way.
    void add(FlatEvent gc) {
        int slot = (int) (count++ % KEPT);
        causes[slot] = gc.cause;
        int at = slot * FIELDS;
        figures[at] = gc.endNs == UNKNOWN ? UNKNOWN : gc.endNs / Alerts.MS;
        figures[at + 1] = gc.kind.ordinal();
        figures[at + 2] = gc.pauseNs;
        figures[at + 3] = gc.usedBeforeBytes;
        figures[at + 4] = gc.usedAfterBytes;
    }

    /** Returns up to so many, oldest first. */
    List<RecentGc> latest(int wanted) {
        List<RecentGc> gcs = new ArrayList<>(wanted);
        for (long each = Math.max(0, count - wanted); each < count; each++) {
            int slot = (int) (each % KEPT);
            int at = slot * FIELDS;
            gcs.add(new RecentGc(
                    boxed(figures[at]),
                    KINDS[(int) figures[at + 1]],
                    causes[slot],
                    figures[at + 2] == UNKNOWN ? null : figures[at + 2] / 1e6,
                    boxed(figures[at + 3]),
                    boxed(figures[at + 4])));
        }
        return gcs;
    }

    void keep(Slots slots) {
        count = slots.keep(count);
        slots.keep(figures, (int) Math.min(count, KEPT) * FIELDS);
    }
}
