package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.List;

/** What some events gave rise to, each list in the order of those events. */
public final class Results {
    public static final String AFTER_END = "the run had already ended";

    private final List<RunWindow> windows = new ArrayList<>();
    private final List<RunSummary> summaries = new ArrayList<>();
    private final List<Alert> alerts = new ArrayList<>();
    private final List<ServiceSums> shares = new ArrayList<>();
    private final List<FlatEvent> admitted = new ArrayList<>();
    private final List<Integer> afterEnd = new ArrayList<>();

    /** False leaves out the summary that a run has every minute of its time. */
    public boolean periodicSummaries = true;

    /** These are for metrics. No record has the duplicates, since a repeat must change no result. */
    public long duplicates;

    public long lostEvents;
    public long lateEvents;
    public long evictions;

    public List<RunWindow> windows() {
        return windows;
    }

    public List<RunSummary> summaries() {
        return summaries;
    }

    public List<Alert> alerts() {
        return alerts;
    }

    /** Returns what the windows add to their services. */
    public List<ServiceSums> shares() {
        return shares;
    }

    /** Returns the events that were new. Their objects are filled again for the next batch. */
    public List<FlatEvent> admitted() {
        return admitted;
    }

    /** Returns the places in the batch of the events that were refused because their run had ended. */
    public List<Integer> afterEnd() {
        return afterEnd;
    }
}
