package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.AllocatorTotals;
import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.results.Survival;
import io.heapflux.schemas.results.SurvivalRates;
import io.heapflux.schemas.stats.SparseHistogram;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The charted figures of one window or, merged, the worst of each among several. NaN is unknown. */
@SuppressWarnings("EnumOrdinal") // An array by column is far smaller than an EnumMap of boxes.
final class Point {
    /** The names are those that the charts use. */
    enum Column {
        collections,
        blocking,
        full,
        pauseMax,
        stallMax,
        pausedShare,
        heapPeak,
        heapFloor,
        heapCommitted,
        survival,
        promoted,
        allocationRate,
        allocatorUsed,
        allocatorTotal,
        incomplete
    }

    private static final int COLUMNS = Column.values().length;

    private final double[] values = new double[COLUMNS];
    private final SparseHistogram pausesNs = new SparseHistogram();
    private long pauses;

    Point() {
        Arrays.fill(values, Double.NaN);
    }

    Point(RunWindow window) {
        this();
        set(Column.collections, window.getCollections());
        set(Column.blocking, window.getBlockingCollections());
        set(Column.full, window.getFullCollections());
        setPauses(window.getPauses(), window.getPauseHistogramNs());
        setSurvival(window.getSurvival());
        set(Column.stallMax, longest(window.getStalls()));
        set(Column.pausedShare, window.getPausedShare());
        set(Column.heapPeak, window.getHeapPeakBytes());
        set(Column.heapFloor, window.getHeapFloorBytes());
        set(Column.heapCommitted, window.getHeapCommittedBytes());
        set(Column.allocationRate, window.getAllocationBytesPerSecond());
        set(Column.incomplete, window.getComplete() ? null : 1);
        AllocatorTotals allocator = window.getAllocator();
        if (allocator != null) {
            set(Column.allocatorUsed, allocator.getUsedBytes());
            set(Column.allocatorTotal, allocator.getTotalBytes());
        }
    }

    Point(ServiceWindow window) {
        this();
        set(Column.collections, window.getCollections());
        set(Column.blocking, window.getBlockingCollections());
        set(Column.full, window.getFullCollections());
        setPauses(window.getPauses(), window.getPauseHistogramNs());
        setSurvival(window.getSurvival());
    }

    static @Nullable Double longest(@Nullable Durations durations) {
        return durations == null ? null : durations.getMaxMs();
    }

    private void setPauses(@Nullable Durations durations, List<Bucket> histogramNs) {
        set(Column.pauseMax, longest(durations));
        for (Bucket bucket : histogramNs) {
            pausesNs.add(bucket.getValue(), bucket.getCount());
            pauses += bucket.getCount();
        }
    }

    private void setSurvival(Survival survival) {
        SurvivalRates rates = survival.getOfUsed();
        if (rates != null) {
            set(Column.survival, rates.getSurvival());
            set(Column.promoted, rates.getPromoted());
        }
    }

    private void set(Column column, @Nullable Number value) {
        values[column.ordinal()] = value == null ? Double.NaN : value.doubleValue();
    }

    @Nullable
    Double get(Column column) {
        double value = values[column.ordinal()];
        return Double.isFinite(value) ? value : null;
    }

    /** The floor is the exception: its lowest value is what shows the live set. */
    Point absorb(Point other) {
        for (int i = 0; i < COLUMNS; i++) {
            double theirs = other.values[i];
            if (Double.isNaN(values[i])
                    || (i == Column.heapFloor.ordinal() ? theirs < values[i] : theirs > values[i])) {
                values[i] = theirs;
            }
        }
        pausesNs.addAll(other.pausesNs, 1);
        pauses += other.pauses;
        return this;
    }

    /** By nearest rank, over the merged histogram. */
    @Nullable
    Double pausePercentileMs(int percent) {
        long rank = (pauses * percent + 99) / 100;
        Double longest = get(Column.pauseMax);
        if (rank == 0 || longest == null) {
            return null;
        }
        return rank == pauses ? longest : Math.min(longest, pausesNs.valueAtRank(rank) / 1e6);
    }
}
