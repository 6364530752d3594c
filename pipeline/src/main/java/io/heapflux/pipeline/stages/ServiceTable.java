package io.heapflux.pipeline.stages;

import static java.util.Objects.requireNonNull;

import io.heapflux.pipeline.diagnosis.Outliers;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.ClosedWindows;
import io.heapflux.schemas.state.ServiceClock;
import io.heapflux.schemas.state.ServiceWindowState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the shares of one partition into service windows. A window stays open until no share has come for it for a
 * while, by a clock made of the shares' own timestamps. So folding them again after a crash closes the same windows.
 */
public final class ServiceTable implements CheckpointedTable {
    /** Past this many open windows, one is closed early. Past this many services, the quietest half is forgotten. */
    static final int MAX_OPEN = 20_000;

    /** Measured, for an open window and for what is remembered of a service. */
    private static final int BYTES_PER_WINDOW = 1500;

    private static final int LEAST_OPEN = 1000;

    /** The clock skips a longer silence, so that an outage does not close the windows that its backlog is for. */
    private static final long MAX_STEP_MS = 10_000;

    /** A window up to this far ahead stays open for the runs whose clocks are right. */
    private static final long AHEAD_MS = 86_400_000;

    /** A window that no share has changed for this long is taken to be whole, and is judged for outliers. */
    private static final long SETTLED_MS = 20_000;

    private record Open(ServiceSums sums, long revision, long touchedMs) {}

    private final long openForMs;
    /** Least recently changed first. */
    private final Map<ServiceSums.Key, Open> open = new LinkedHashMap<>();

    /** Those of them that only one run has reported, in the same order. */
    private final Set<ServiceSums.Key> lone = new LinkedHashSet<>();

    private final Map<String, ClosedRanges> closed = new HashMap<>();
    private final Map<ServiceSums.Key, Open> revised = new LinkedHashMap<>();
    private final Set<ServiceSums.Key> changedWindows = new HashSet<>();
    private final Set<String> changedServices = new HashSet<>();
    private final Set<ServiceSums.Key> unjudged = new TreeSet<>(OutlierTable.OLDEST_FIRST);
    private final OutlierTable outliers;
    private int maxOpen = MAX_OPEN;
    private long activeMs;
    private long sweptMs;
    private long lastTimestampMs;

    public ServiceTable(StageSettings settings, long openForMs) {
        this.outliers = new OutlierTable(settings);
        this.openForMs = openForMs;
    }

    /** From the next share on, fewer windows stay open if they would take more memory than this. */
    public void limitTo(long bytes) {
        maxOpen = (int) Math.max(LEAST_OPEN, Math.min(MAX_OPEN, bytes / BYTES_PER_WINDOW));
    }

    /** Returns false if the share's window is closed. The offset becomes the window's revision. */
    public boolean add(ServiceSums share, long offset, long timestampMs) {
        advance(timestampMs);
        ServiceSums.Key key = share.key();
        Open before = open.remove(key);
        ClosedRanges ranges = closed.get(key.service());
        if (before == null && ranges != null && ranges.contains(key.startMs())) {
            return false;
        }
        boolean comparable = before != null && Outliers.canCompare(before.sums);
        Open window = new Open(before == null ? share : before.sums.add(share), offset, activeMs);
        keep(window);
        if (!comparable && Outliers.canCompare(window.sums)) {
            unjudged.add(key);
        }
        revised.put(key, window);
        changedWindows.add(key);
        while (open.size() > maxOpen) {
            // A flood of service names must not close the windows that a real service's runs are still reporting.
            close((lone.size() > maxOpen / 4 ? lone : open.keySet()).iterator().next());
        }
        sweepIfDue(timestampMs);
        return true;
    }

    private void keep(Open window) {
        ServiceSums.Key key = window.sums.key();
        open.put(key, window);
        lone.remove(key);
        if (window.sums.contributors() <= 1) {
            lone.add(key);
        }
    }

    /** Moves the clock as a share would. */
    public void tick(long timestampMs) {
        advance(timestampMs);
        sweepIfDue(timestampMs);
    }

    /** Returns whether an alert may depend on the clock moving on. */
    public boolean needsTicks() {
        return !unjudged.isEmpty() || !outliers.isEmpty();
    }

    /** Returns the alerts raised since the last call. */
    public List<Alert> takeAlerts() {
        return outliers.takeAlerts();
    }

    private void advance(long timestampMs) {
        activeMs += Math.max(0, Math.min(MAX_STEP_MS, timestampMs - lastTimestampMs));
        // Workers' clocks differ a little, and stepping back and forth between them must not count as time passing.
        boolean slightlyBack = timestampMs < lastTimestampMs && lastTimestampMs - timestampMs < openForMs;
        lastTimestampMs = slightlyBack ? lastTimestampMs : timestampMs;
    }

    private void sweepIfDue(long timestampMs) {
        if (activeMs - sweptMs >= MAX_STEP_MS) {
            sweptMs = activeMs;
            judgeSettled();
            closeStale(timestampMs);
        }
    }

    private void judgeSettled() {
        for (ServiceSums.Key key : List.copyOf(unjudged)) {
            if (activeMs - requireNonNull(open.get(key)).touchedMs >= SETTLED_MS) {
                judge(key);
            }
        }
        outliers.dropGone(activeMs);
    }

    private void judge(ServiceSums.Key key) {
        if (unjudged.remove(key)) {
            outliers.judge(requireNonNull(open.get(key)).sums, activeMs);
            changedWindows.add(key);
        }
    }

    private void closeStale(long nowMs) {
        open.values().stream()
                .takeWhile(window -> activeMs - window.touchedMs >= openForMs)
                .map(window -> window.sums.key())
                .filter(key -> key.startMs() < nowMs - openForMs || key.startMs() > nowMs + AHEAD_MS)
                .toList()
                .forEach(this::close);
    }

    private void close(ServiceSums.Key key) {
        judge(key);
        open.remove(key);
        lone.remove(key);
        closed.computeIfAbsent(key.service(), service -> new ClosedRanges(List.of()))
                .add(key.startMs());
        changedWindows.add(key);
        changedServices.add(key.service());
        if (closed.size() > maxOpen) {
            forgetQuietestServices();
        }
    }

    /** A late share of a forgotten service opens its window anew. */
    private void forgetQuietestServices() {
        List<String> quietest = closed.entrySet().stream()
                .sorted(Map.Entry.<String, ClosedRanges>comparingByValue(Comparator.comparingLong(ClosedRanges::endMs))
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(closed.size() - maxOpen / 2)
                .map(Map.Entry::getKey)
                .toList();
        quietest.forEach(closed::remove);
        changedServices.addAll(quietest);
    }

    /** Returns the windows that changed since the last call. */
    public List<ServiceWindow> takeRevised() {
        List<ServiceWindow> windows = revised.values().stream()
                .map(window -> window.sums.toWindow(window.revision))
                .toList();
        revised.clear();
        return windows;
    }

    @Override
    public int changedKeys() {
        return changedWindows.size() + changedServices.size() + outliers.changedKeys();
    }

    @Override
    public void checkpointChanged(BiConsumer<String, @Nullable Checkpoint> sink) {
        for (ServiceSums.Key key : changedWindows) {
            Open window = open.get(key);
            Checkpoint value = null;
            if (window != null) {
                value = new Checkpoint();
                value.setServiceWindow(new ServiceWindowState(
                        window.sums.toShare(), window.revision, window.touchedMs, unjudged.contains(key)));
            }
            sink.accept("window/" + key.startMs() + "/" + key.service(), value);
        }
        for (String service : changedServices) {
            ClosedRanges ranges = closed.get(service);
            Checkpoint value = null;
            if (ranges != null) {
                value = new Checkpoint();
                value.setClosedWindows(new ClosedWindows(service, ranges.toBounds()));
            }
            sink.accept("closed/" + service, value);
        }
        outliers.checkpointChanged(sink);
        Checkpoint clock = new Checkpoint();
        clock.setServiceClock(new ServiceClock(activeMs, sweptMs, lastTimestampMs));
        sink.accept("clock", clock);
        changedWindows.clear();
        changedServices.clear();
    }

    @Override
    public void restore(Stream<Checkpoint> values) {
        List<Open> unordered = new ArrayList<>();
        values.forEach(value -> {
            ServiceWindowState window = value.getServiceWindow();
            ClosedWindows ranges = value.getClosedWindows();
            ServiceClock clock = value.getServiceClock();
            if (window != null) {
                unordered.add(new Open(new ServiceSums(window.getSums()), window.getRevision(), window.getTouchedMs()));
                if (window.getUnjudged()) {
                    unjudged.add(unordered.get(unordered.size() - 1).sums.key());
                }
            } else if (value.getOutliers() != null) {
                outliers.restore(value.getOutliers());
            } else if (ranges != null) {
                closed.put(ranges.getService(), new ClosedRanges(ranges.getBounds()));
            } else if (clock != null) {
                activeMs = clock.getActiveMs();
                sweptMs = clock.getSweptMs();
                lastTimestampMs = clock.getLastTimestampMs();
            }
        });
        unordered.sort(Comparator.comparingLong(Open::revision));
        unordered.forEach(this::keep);
    }
}
