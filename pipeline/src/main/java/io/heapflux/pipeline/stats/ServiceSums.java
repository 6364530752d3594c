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

    private static final Comparator<InstancePauses> MOST_PAUSED_FIRST = Comparator.comparingDouble(
                    (InstancePauses each) -> -each.getTotalMs())
            .thenComparing(InstancePauses::getRun);

    /** Which window of which service. */
    public record Key(String service, long startMs) {}

    private final Key key;
    private final Counters sums;
    private final CountRateHistogram countRate;
    private final DurationStats pauses;
    /** The runs with the longest pauses, worst first, and then any others among those that were paused longest in all. */
    private List<InstancePauses> worst;

    private String runtime;
    private boolean reprocessed;
    private int contributors;
    private int pauseContributors;

    public ServiceSums(ServiceShare share) {
        key = new Key(share.getService(), share.getStartMs());
        sums = new Counters(share.getCounters());
        countRate = new CountRateHistogram(share.getCountRate());
        pauses = new DurationStats(share.getPauses());
        worst = share.getWorstInstances();
        runtime = share.getRuntime();
        reprocessed = share.getReprocessed();
        contributors = share.getContributors();
        pauseContributors = share.getPauseContributors();
    }

    /** Makes one run's whole share of a window. */
    ServiceSums(RunWindow window, Counters windowSums, DurationStats windowPauses, boolean reprocessed) {
        this.runtime = window.getRuntime();
        this.reprocessed = reprocessed;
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

    /** Returns a record for the shares topic that only moves its clock. */
    public static ServiceShare tick() {
        return new ServiceShare(
                "",
                0L,
                0,
                0,
                new Counters().toState(),
                new CountRateHistogram().toState(),
                new DurationStats().toState(),
                List.of(),
                "",
                false,
                true);
    }

    public String runtime() {
        return runtime;
    }

    public boolean isReprocessed() {
        return reprocessed;
    }

    public int contributors() {
        return contributors;
    }

    /** Returns how many of the runs report their pauses. */
    public int pauseContributors() {
        return pauseContributors;
    }

    public double pausedMs() {
        return pauses.toRecord().getTotalMs();
    }

    /** Returns a few runs, among which are those that were paused longest. */
    public List<InstancePauses> mostPaused() {
        return worst;
    }

    public ServiceSums add(ServiceSums other) {
        runtime = runtime.compareTo(other.runtime) <= 0 ? runtime : other.runtime;
        reprocessed |= other.reprocessed;
        addCounts(other, 1);
        pauses.addAll(other.pauses);
        if (!other.worst.isEmpty()) {
            List<InstancePauses> all = new ArrayList<>(worst);
            all.addAll(other.worst);
            all.sort(WORST_FIRST);
            // A run's later figures never rank below its earlier ones, so its first entry is its latest.
            Set<String> seen = new HashSet<>();
            all.removeIf(each -> !seen.add(each.getRun()));
            if (all.size() > WORST_INSTANCES) {
                List<InstancePauses> byTotal = new ArrayList<>(all);
                byTotal.sort(MOST_PAUSED_FIRST);
                InstancePauses lastKept = byTotal.get(WORST_INSTANCES - 1);
                all.subList(WORST_INSTANCES, all.size())
                        .removeIf(each -> MOST_PAUSED_FIRST.compare(each, lastKept) > 0);
            }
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
                worst,
                runtime,
                reprocessed,
                false);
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
        window.setWorstInstances(List.copyOf(worst.subList(0, Math.min(worst.size(), WORST_INSTANCES))));
        return window;
    }
}
