package io.heapflux.cli.http;

import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobCounters;
import io.heapflux.pipeline.job.JobStatus;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A worker's status and counters in Prometheus's text format. */
final class JobMetrics {
    static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private static final String PREFIX = "heapflux_job_";

    private final PrometheusRegistry registry;
    private final Job job;

    JobMetrics(Job job, PrometheusRegistry registry) {
        this.registry = registry;
        this.job = job;
        gauge("healthy", "1 if no lane is stuck or dead.", status -> status.healthy() ? 1 : 0);
        gauge("ready", "1 if every lane has joined the group and restored.", status -> status.ready() ? 1 : 0);
        gauge("lag_records", "Input offsets that this worker has yet to process.", JobStatus::lag);
        gauge("partitions", "Partitions that this worker owns.", JobStatus::partitions);
        gauge("runs", "Runs in this worker's memory.", JobStatus::runs);
        counter("records", "Input records processed.", JobCounters::records);
        counter("duplicate_events", "Events dropped as repeats.", JobCounters::duplicates);
        counter("lost_events", "Sequence numbers found missing.", JobCounters::lostEvents);
        counter("late_events", "Events that came after their window was final.", JobCounters::lateEvents);
        counter("dead_letters", "Input records that were not valid events.", JobCounters::deadLetters);
        counter("commits", "Transactions committed.", JobCounters::commits);
        counter("restores", "Partitions restored from checkpoints.", JobCounters::restores);
        counter("recoveries", "Times that a lane started over after a Kafka failure.", JobCounters::recoveries);
        counter("evictions", "Silent runs dropped from the state.", JobCounters::evictions);
        counter("shed_runs", "Runs dropped because there were more than fit in memory.", JobCounters::shedRuns);
        counter("set_aside", "Faults in the stages, each of which set a run aside.", JobCounters::setAside);
        counter(
                "needs_registry",
                "Dead letters in Confluent framing, with no registry given.",
                JobCounters::lackedRegistry);
        counter("recreated_inputs", "Input partitions found deleted and made again.", JobCounters::recreatedInputs);
        counter("deleted_offsets", "Input offsets that retention deleted unread.", JobCounters::deletedOffsets);
        counter(
                "late_service_shares",
                "Run windows that came too late for their service's window.",
                JobCounters::lateServiceShares);
    }

    byte[] scrape() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, registry.scrape());
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return text.toByteArray();
    }

    /** An unknown value gives no sample: a lag of 0 would say that all is well. */
    private void gauge(String name, String help, Function<JobStatus, @Nullable Number> reading) {
        GaugeWithCallback.builder()
                .name(PREFIX + name)
                .help(help)
                .callback(sample -> {
                    Number value = reading.apply(job.status());
                    if (value != null) {
                        sample.call(value.doubleValue());
                    }
                })
                .register(registry);
    }

    private void counter(String name, String help, ToLongFunction<JobCounters> reading) {
        CounterWithCallback.builder()
                .name(PREFIX + name + "_total")
                .help(help)
                // One negative counter would fail the whole scrape.
                .callback(sample -> sample.call((double) Math.max(0, reading.applyAsLong(job.counters()))))
                .register(registry);
    }
}
