package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import java.util.ArrayList;
import java.util.List;

/** The records that some events gave rise to, each list in the order of those events. */
public record Results(List<RunWindow> windows, List<RunSummary> summaries, List<Alert> alerts) {
    public Results() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}
