package io.heapflux.pipeline.stages;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the runs to drop from a table that is over its memory limit. If one service started most of the newest runs,
 * its runs go first. Otherwise those with the fewest events do, which also catches a flood of new service names.
 */
final class Shedding {
    /** Choosing sorts the whole table, so it frees one part in this many at a time. */
    private static final int PARTS = 20;

    private static final Comparator<RunState> OLDEST_FIRST =
            Comparator.<RunState>comparingLong(run -> run.footprint.order).thenComparing(run -> run.identity.run());

    private Shedding() {}

    static List<RunState> choose(Collection<RunState> runs, long usedBytes, long limitBytes) {
        List<RunState> ranked = new ArrayList<>(runs);
        ranked.sort(OLDEST_FIRST);
        String flooding = floodingService(ranked, limitBytes / PARTS);
        ranked.sort(Comparator.<RunState, Boolean>comparing(
                        run -> !run.identity.service().equals(flooding))
                .thenComparingDouble(run -> run.footprint.worth()));
        List<RunState> victims = new ArrayList<>();
        long leftBytes = usedBytes;
        for (RunState run : ranked) {
            boolean innocent = flooding != null && !run.identity.service().equals(flooding);
            if (leftBytes <= (innocent ? limitBytes : limitBytes - limitBytes / PARTS)) {
                break;
            }
            victims.add(run);
            leftBytes -= run.footprint.bytes();
        }
        return victims;
    }

    private static @Nullable String floodingService(List<RunState> oldestFirst, long newestBytes) {
        Map<String, Long> bytesByService = new HashMap<>();
        long seenBytes = 0;
        for (int i = oldestFirst.size() - 1; i >= 0 && seenBytes < newestBytes; i--) {
            RunState run = oldestFirst.get(i);
            seenBytes += run.footprint.bytes();
            if (bytesByService.merge(run.identity.service(), run.footprint.bytes(), Long::sum) > newestBytes / 2) {
                return run.identity.service();
            }
        }
        return null;
    }
}
