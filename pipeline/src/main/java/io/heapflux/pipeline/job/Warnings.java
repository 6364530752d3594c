package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stats.Results;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the operator of one lane's bad producers: of each kind once a minute, since the metrics have the counts. */
final class Warnings {
    private static final Logger LOG = LoggerFactory.getLogger(Warnings.class);
    private static final long INTERVAL_NANOS = Duration.ofMinutes(1).toNanos();

    private enum Kind {
        NO_REGISTRY,
        SHED,
        SET_ASIDE
    }

    private final Map<Kind, Long> lastNanos = new EnumMap<>(Kind.class);

    void report(Results results, int lackedRegistry, String topic) {
        if (lackedRegistry > 0 && isDue(Kind.NO_REGISTRY)) {
            LOG.warn(
                    "{} has records in Confluent framing, which become dead letters. To read them, start the job with --schema-registry URL and run reprocess --dead-letters.",
                    topic);
        }
        if (!results.shed().isEmpty() && isDue(Kind.SHED)) {
            Map.Entry<String, Long> most = results.shed().stream()
                    .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                    .entrySet()
                    .stream()
                    .max(Map.Entry.comparingByValue())
                    .orElseThrow();
            LOG.warn(
                    "There are more runs than fit in memory, so {} were shed, {} of them of the service '{}'. Check its run ids, or add heap or workers.",
                    results.shed().size(),
                    most.getValue(),
                    most.getKey().replaceAll("\\p{Cntrl}", "?"));
        }
        if (!results.failures().isEmpty() && isDue(Kind.SET_ASIDE)) {
            LOG.warn(
                    "A run was set aside after a fault in heapflux. Its dead letter has the event.",
                    results.failures().get(0));
        }
    }

    private boolean isDue(Kind kind) {
        long now = System.nanoTime();
        boolean due = now - lastNanos.getOrDefault(kind, now - INTERVAL_NANOS) >= INTERVAL_NANOS;
        if (due) {
            lastNanos.put(kind, now);
        }
        return due;
    }
}
