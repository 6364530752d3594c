package io.heapflux.schemas.stats;

import io.heapflux.schemas.events.WindowCount;
import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.state.CountRateState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many windows held 0, 1, 2, … collections, for all collections and for blocking ones. */
public final class CountRateHistogram {
    private final SparseHistogram all;
    private final SparseHistogram blocking;
    private long incompleteWindows;

    public CountRateHistogram() {
        all = new SparseHistogram();
        blocking = new SparseHistogram();
    }

    public CountRateHistogram(CountRateState state) {
        all = new SparseHistogram(state.getAll());
        blocking = new SparseHistogram(state.getBlocking());
        incompleteWindows = state.getIncompleteWindows();
    }

    /** Adds a number of like windows, or takes them away if it is negative. Incomplete ones are only counted. */
    public void add(long windows, long collections, long blockingCollections, boolean complete) {
        if (complete) {
            all.add(collections, windows);
            blocking.add(blockingCollections, windows);
        } else {
            incompleteWindows += windows;
        }
    }

    public void addAll(CountRateHistogram other, int times) {
        all.addAll(other.all, times);
        blocking.addAll(other.blocking, times);
        incompleteWindows += other.incompleteWindows * times;
    }

    void addAll(List<WindowCount> ofAll, List<WindowCount> ofBlocking) {
        ofAll.forEach(bucket -> all.add(bucket.getCollections(), bucket.getWindows()));
        ofBlocking.forEach(bucket -> blocking.add(bucket.getCollections(), bucket.getWindows()));
    }

    String allText() {
        return all.toText();
    }

    String blockingText() {
        return blocking.toText();
    }

    public CountRate toRecord(@Nullable Long spanMs) {
        return new CountRate(spanMs, all.toBuckets(), blocking.toBuckets(), incompleteWindows);
    }

    public CountRateState toState() {
        return new CountRateState(all.toState(), blocking.toState(), incompleteWindows);
    }
}
