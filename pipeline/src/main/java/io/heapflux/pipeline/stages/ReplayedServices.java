package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds the outliers of a replay. Files come one after another, so a service's windows wait as long as memory allows. */
final class ReplayedServices {
    /** Each takes a kilobyte or so. */
    static final int MAX_WAITING = 30_000;

    private final OutlierTable outliers;
    private final NavigableMap<ServiceSums.Key, ServiceSums> waiting = new TreeMap<>(OutlierTable.OLDEST_FIRST);
    private final Map<String, Long> judgedUpToMs = new HashMap<>();
    private long tooLate;

    ReplayedServices(StageSettings settings) {
        outliers = new OutlierTable(settings);
    }

    /** Takes the shares of some results, and adds any alerts to them. */
    void add(Results results) {
        for (ServiceSums share : results.shares()) {
            if (share.key().startMs() <= judgedUpToMs.getOrDefault(share.key().service(), Long.MIN_VALUE)) {
                tooLate++;
            } else {
                // The first is copied, since adding changes it and the sink may keep it.
                waiting.compute(
                        share.key(), (key, sums) -> sums == null ? new ServiceSums(share.toShare()) : sums.add(share));
            }
        }
        judgeDownTo(MAX_WAITING);
        results.alerts().addAll(outliers.takeAlerts());
    }

    Results finish(Predicate<String> hasEnded) {
        judgeDownTo(0);
        outliers.dropRuns(hasEnded);
        Results results = new Results();
        results.alerts().addAll(outliers.takeAlerts());
        return results;
    }

    List<String> notes() {
        return tooLate == 0
                ? List.of()
                : List.of(
                        tooLate
                                + " windows came too long after those of their service's other runs to be compared, so outliers may be missed. Replay a shorter time range.");
    }

    private void judgeDownTo(int size) {
        while (waiting.size() > size) {
            ServiceSums oldest = waiting.pollFirstEntry().getValue();
            judgedUpToMs.put(oldest.key().service(), oldest.key().startMs());
            outliers.judge(oldest, 0);
        }
    }
}
