package io.heapflux.bench.job;

import io.heapflux.bench.streams.StreamsJob;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.schemas.Topic;

/** One way to drain the events topic. */
enum Side {
    BARE_CONSUMER("bareConsumer", "bare consumer"),
    JOB("job", "heapflux"),
    TUNED_STREAMS("tunedStreams", "tuned Kafka Streams"),
    STREAMS_DSL("streamsDsl", "Kafka Streams' DSL"),
    STOCK_STORE("stockStore", "Kafka Streams on its stock store");

    static final int PARTITIONS = Connection.DEFAULT_PARTITIONS;

    private static final int CORES = Math.min(PARTITIONS, Runtime.getRuntime().availableProcessors());

    final String key;
    final String label;

    Side(String key, String label) {
        this.key = key;
        this.label = label;
    }

    /** Returns the seconds that it took. */
    double drain(Connection kafka, Backlog.Shape shape) throws Exception {
        long startNanos = System.nanoTime();
        switch (this) {
            case TUNED_STREAMS -> {
                return StreamsJob.drainTuned(kafka, CORES, shape.runs);
            }
            case STREAMS_DSL -> {
                return StreamsJob.drainWithDsl(kafka, CORES, shape.runs);
            }
            case STOCK_STORE -> {
                return StreamsJob.drainWithStockStore(kafka, CORES, shape.runs);
            }
            case JOB -> new Job(new JobSettings(kafka.properties(), kafka.prefix(), CORES, true)).run();
            case BARE_CONSUMER -> {
                long records = BareConsumer.drain(kafka.properties(), kafka.name(Topic.EVENTS), PARTITIONS, CORES);
                if (records < shape.events) {
                    throw new IllegalStateException("the bare consumer read only " + records + " records");
                }
            }
        }
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
