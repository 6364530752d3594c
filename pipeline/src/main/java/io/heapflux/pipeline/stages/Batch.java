package io.heapflux.pipeline.stages;

import io.heapflux.schemas.wire.FlatEvent;
import java.util.List;

/** One signal through the stages: consecutive events of one input, and that input's runs. */
public record Batch(RunTable runs, List<FlatEvent> events) {}
