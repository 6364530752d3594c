package io.heapflux.pipeline.stages;

import io.heapflux.schemas.wire.FlatEvent;
import java.util.List;

/**
 * One signal through the stages: consecutive events of one input, and that input's runs.
 *
 * @param periodicSummaries whether anyone wants the summary that a run has every minute of its time
 */
public record Batch(RunTable runs, List<FlatEvent> events, boolean periodicSummaries) {
    public Batch(RunTable runs, List<FlatEvent> events) {
        this(runs, events, true);
    }
}
