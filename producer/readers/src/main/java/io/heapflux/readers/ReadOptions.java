package io.heapflux.readers;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a GC log does not say about itself. None of it changes a run's id, or the events of an event log.
 *
 * @param service the service of every run; by default the part of its path that tells a log from the others
 * @param instance the instance of every run; by default the host and process that the log names
 * @param labels the labels of every run
 * @param startTime when the process started, for a log that has uptime alone; by default the epoch
 */
public record ReadOptions(
        @Nullable String service,
        @Nullable String instance,
        Map<String, String> labels,
        @Nullable Instant startTime) {}
