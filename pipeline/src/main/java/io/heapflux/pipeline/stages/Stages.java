package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.diagnosis.Moment;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;
import reactor.core.publisher.Flux;

/**
 * From events to results, the same for the job and for replay. A whole batch is one signal, and each gives exactly one
 * {@link Results} on the thread that sent it. The runs' state is in the batch's table, not in the operators.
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
            if (arrival.longGc) {
                arrival.longGcAlert = arrival.run.longGc.raise(arrival.identity, arrival.event);
            }
        }
        return work;
    }

    /** Also puts out the long GCs, so that all alerts stand in the order of their events wherever a batch ends. */
    private static Work diagnose(Work work) {
        Moment moment = new Moment(work.results().alerts());
        for (Arrival arrival : work.arrivals()) {
            if (arrival.longGcAlert != null) {
                arrival.run.diagnoses.addPrecedingGcs(arrival.longGcAlert);
                work.results().alerts().add(arrival.longGcAlert);
            }
            arrival.run.diagnoses.see(moment, arrival.identity, arrival.event, arrival.lost);
        }
        return work;
    }

    private static Work foldStatistics(Work work) {
        for (Arrival arrival : work.arrivals()) {
            if (arrival.repeatsMarker) {
                continue;
            }
            if (arrival.event.evict) {
                arrival.run.statistics.reportEvicted(arrival.identity, work.results());
            } else if (arrival.event.body == Body.IDLE) {
                arrival.run.statistics.reportIdle(arrival.identity, work.results());
            } else {
                arrival.run.statistics.add(
                        arrival.identity, arrival.event, arrival.lost, arrival.longGc, work.results());
            }
        }
        return work;
    }
}
