package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.List;

/** What some events gave rise to, each list in the order of those events. */
public final class Results {
    /** An event that could not be used, by its place in the batch. */
    public record Refusal(int place, String reason) {}

    private final List<RunWindow> windows = new ArrayList<>();
    private final List<RunSummary> summaries = new ArrayList<>();
    private final List<Alert> alerts = new ArrayList<>();
    private final List<ServiceSums> shares = new ArrayList<>();
    private final List<FlatEvent> admitted = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private final List<RuntimeException> failures = new ArrayList<>();
    private final List<String> shed = new ArrayList<>();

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

    public List<Refusal> refusals() {
        return refusals;
    }

    /** Returns the faults in the stages for which a run was set aside. Each also gives a refusal. */
    public List<RuntimeException> failures() {
        return failures;
    }

    /** Returns the service of each run that was dropped for lack of memory. */
    public List<String> shed() {
        return shed;
    }

    /** Sequence numbers can be anything, so the sum stops at the largest long. */
    public void countLost(long events) {
        lostEvents += Math.min(events, Long.MAX_VALUE - lostEvents);
    }

    public void addFailure(int place, String what, RuntimeException failure) {
        failures.add(failure);
        // The class alone, as the JVM leaves out the message of an exception that is thrown often.
        refusals.add(new Refusal(
                place,
                what + " after a fault in heapflux (" + failure.getClass().getName() + ")"));
    }
}
