package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.diagnosis.Diagnoses;
import io.heapflux.pipeline.diagnosis.Moment;
import io.heapflux.pipeline.stages.Arrival.Timing;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.RunStatistics;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;
import reactor.core.publisher.Flux;

/**
 * From events to results, the same for the job and for replay. A whole batch is one signal, and each gives exactly one
 * {@link Results} on the thread that sent it. The runs' state is in the batch's table, not in the operators.
 *
 * <p>A stage that throws sets aside its own part of that one run, and says so. The other stages and runs go on.
 */
public final class Stages {
    private record Work(List<Arrival> arrivals, Results results) {}

    private Stages() {}

    public static Flux<Results> apply(Flux<Batch> batches) {
        return batches.map(Stages::admit)
                .map(Stages::raiseLongGcAlerts)
                .map(Stages::diagnose)
                .map(Stages::foldStatistics)
                .map(Work::results);
    }

    private static Work admit(Batch batch) {
        Results results = new Results();
        results.periodicSummaries = batch.periodicSummaries();
        return new Work(Admission.admit(batch, results), results);
    }

    private static Work raiseLongGcAlerts(Work work) {
        for (Arrival arrival : work.arrivals()) {
            arrival.longGc = arrival.run.longGc.isLong(arrival.event);
            if (arrival.longGc && arrival.timing != Timing.RELEASED) {
                try {
                    arrival.longGcAlert = arrival.run.longGc.raise(arrival.identity, arrival.event);
                } catch (RuntimeException e) {
                    work.results().addFailure(arrival.place, "the event's long-GC alert was set aside", e);
                }
            }
        }
        return work;
    }

    /** Also puts out the long GCs, so that all alerts stand in the order of their events wherever a batch ends. */
    private static Work diagnose(Work work) {
        Moment moment = new Moment(work.results().alerts());
        for (Arrival arrival : work.arrivals()) {
            Diagnoses diagnoses = arrival.run.diagnoses;
            if (arrival.longGcAlert != null) {
                diagnoses.addPrecedingGcs(arrival.longGcAlert);
                work.results().alerts().add(arrival.longGcAlert);
            }
            if (arrival.restarts) {
                diagnoses.restartAt(arrival.event.endNs);
            }
            try {
                switch (arrival.timing) {
                    case SETTLED -> diagnoses.see(moment, arrival.identity, arrival.event, arrival.lost);
                    case SUSPECT -> diagnoses.seeUnconfirmed(moment, arrival.identity, arrival.event, arrival.lost);
                    case RELEASED -> diagnoses.seeReleased(moment, arrival.identity, arrival.event, arrival.lost);
                }
            } catch (RuntimeException e) {
                work.results().addFailure(arrival.place, "the run's diagnoses were set aside", e);
                diagnoses.setAside(moment, arrival.identity, arrival.event.sequence);
            }
        }
        return work;
    }

    private static Work foldStatistics(Work work) {
        Results results = work.results();
        for (Arrival arrival : work.arrivals()) {
            RunStatistics statistics = arrival.run.statistics;
            if (statistics == null) {
                if (arrival.event.body != Body.IDLE && arrival.timing != Timing.RELEASED) {
                    results.refusals().add(new Results.Refusal(arrival.place, "the run was set aside"));
                }
            } else if (!arrival.repeatsMarker && arrival.timing != Timing.SUSPECT) {
                try {
                    fold(arrival, statistics, results);
                } catch (RuntimeException e) {
                    results.addFailure(arrival.place, "the run was set aside", e);
                    arrival.run.statistics = null;
                }
            }
        }
        return work;
    }

    private static void fold(Arrival arrival, RunStatistics statistics, Results out) {
        if (arrival.event.body != Body.IDLE) {
            add(arrival, statistics, out);
        } else if (arrival.event.evict) {
            statistics.reportEvicted(arrival.identity, out);
        } else if (arrival.suspect == null) {
            statistics.reportIdle(arrival.identity, out);
        } else {
            RunStatistics copy = statistics.tentativeCopy();
            arrival.suspect.longGc = arrival.run.longGc.isLong(arrival.suspect.event);
            add(arrival.suspect, copy, out);
            copy.reportIdle(arrival.identity, out);
        }
    }

    private static void add(Arrival arrival, RunStatistics statistics, Results out) {
        if (arrival.restarts) {
            statistics.restartAt(arrival.identity, arrival.event.endNs, out);
        }
        if (arrival.misdated) {
            statistics.countMisdated();
        }
        statistics.add(arrival.identity, arrival.event, arrival.lost, arrival.longGc, out);
    }
}
