package io.heapflux.pipeline.compare;

import org.jspecify.annotations.Nullable;

/** One side's figure, null if unknown, and the number of pauses, stalls or collections behind it. */
public record Reading(@Nullable Double value, long samples) {}
