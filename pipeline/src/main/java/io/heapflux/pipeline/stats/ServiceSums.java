package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.InstancePauses;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.state.ServiceShare;
import io.heapflux.schemas.stats.CountRateHistogram;
import io.heapflux.schemas.stats.Windows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One window of one service, or a change to it. Merging is commutative, so shares may arrive in any order. */
public final class ServiceSums {
    private static final int WORST_INSTANCES = 5;
    private static final Comparator<InstancePauses> WORST_FIRST = Comparator.comparingDouble(
                    (InstancePauses each) -> -each.getMaxMs())
            .thenComparing(InstancePauses::getRun)
            .thenComparingLong(each -> -each.getCount());

    /** Which window of which service. */
    public record Key(String service, long startMs) {}

    private final Key key;
    private final Counters sums;
    private final CountRateHistogram countRate;
    private final DurationStats pauses;
    private List<InstancePauses> worst;
    private int contributors;
    private int pauseContributors;

    public ServiceSums(ServiceShare share) {
        key = new Key(share.getService(), share.getStartMs());
        sums = new Counters(share.getCounters());
        countRate = new CountRateHistogram(share.getCountRate());
        pauses = new DurationStats(share.getPauses());
        worst = share.getWorstInstances();
        contributors = share.getContributors();
        pauseContributors = share.getPauseContributors();
    }

    /** Makes one run's whole share of a window. */
    ServiceSums(RunWindow window, Counters windowSums, DurationStats windowPauses) {
        key = new Key(window.getService(), window.getStartMs());
        sums = new Counters();
        sums.add(windowSums, 1);
        // These still change when a silent run's window closes, and no figure of a service needs them.
        sums.set(Counter.OBSERVED_NS, 0);
        sums.set(Counter.PAUSED_NS, 0);
        countRate = new CountRateHistogram();
        countRate.add(1, window.getCollections(), window.getBlockingCollections(), window.getComplete());
        pauses = new DurationStats();
        worst = List.of();
        contributors = 1;
        Durations known = window.getPauses();
        if (known != null) {
            pauseContributors = 1;
            pauses.addAll(windowPauses);
            if (known.getMaxMs() != null) {
                worst = List.of(new InstancePauses(
                        window.getRun(), window.getInstance(), known.getCount(), known.getTotalMs(), known.getMaxMs()));
            }
        }
    }

    public Key key() {
        return key;
    }

    public ServiceSums add(ServiceSums other) {
        addCounts(other, 1);
        pauses.addAll(other.pauses);
        if (!other.worst.isEmpty()) {
            List<InstancePauses> all = new ArrayList<>(worst);
            all.addAll(other.worst);
            all.sort(WORST_FIRST);
            // A run's later figures never rank below its earlier ones, so its first entry is its latest.
            Set<String> seen = new HashSet<>();
            all.removeIf(each -> seen.size() == WORST_INSTANCES || !seen.add(each.getRun()));
            worst = all;
        }
        return this;
    }

    /** Turns a run's share into what it adds to an earlier, provisional one. */
    void remove(ServiceSums earlier) {
        addCounts(earlier, -1);
        pauses.removeAll(earlier.pauses);
    }

    private void addCounts(ServiceSums other, int times) {
        sums.add(other.sums, times);
        countRate.addAll(other.countRate, times);
        contributors += other.contributors * times;
        pauseContributors += other.pauseContributors * times;
    }

    public ServiceShare toShare() {
        return new ServiceShare(
                key.service,
                key.startMs,
                contributors,
                pauseContributors,
                sums.toState(),
                countRate.toState(),
                pauses.toState(),
                worst);
    }

    public ServiceWindow toWindow(long revision) {
        ServiceWindow window = new ServiceWindow();
        window.setService(key.service);
        window.setStartMs(key.startMs);
        window.setEndMs(key.startMs + Windows.LENGTH_MS);
        window.setRevision(revision);
        window.setContributors(contributors);
        window.setCollections(sums.get(Counter.COLLECTIONS));
        window.setFullCollections(sums.get(Counter.FULL_COLLECTIONS));
        window.setBlockingCollections(sums.get(Counter.BLOCKING_COLLECTIONS));
        window.setBlockingTimeMs(Rates.blockingTimeMs(sums));
        window.setLongGcs(sums.get(Counter.LONG_GCS));
        window.setCountRate(countRate.toRecord(null));
        window.setPauses(pauseContributors > 0 ? pauses.toRecord() : null);
        window.setPauseHistogramNs(pauses.toBuckets());
        window.setSurvival(Rates.survival(sums));
        window.setAliveRate(Rates.aliveRate(sums));
        window.setWorstInstances(worst);
        return window;
    }
}
