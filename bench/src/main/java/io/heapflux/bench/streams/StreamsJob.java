package io.heapflux.bench.streams;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.kstream.KStream;

/** The job's work done by Kafka Streams, with heapflux's decoder and stages, from the same topic to the same topics. */
public final class StreamsJob {
    private static final String APPLICATION = "streams";

    /** As the job does behind a backlog. The default of 100 ms would save every run's state ten times as often. */
    private static final int COMMIT_MS = 1000;

    /** Made beforehand, as the job's topics are. */
    public static final List<String> CHANGELOGS = Stream.of(
                    CachedRuns.STORE, WindowedRuns.WINDOWS, StoredRuns.STORE, CachedServices.STORE)
            .map(store -> APPLICATION + "-" + store + "-changelog")
            .toList();

    private interface RunSteps {
        KStream<String, Output> addTo(StreamsBuilder builder, String eventsTopic, Progress progress);
    }

    private StreamsJob() {}

    /** Returns the seconds that the Processor API takes, with each run's state kept as objects between commits. */
    public static double drainTuned(Connection kafka, int threads, int runs) throws Exception {
        return drain(CachedRuns::addTo, kafka, threads, runs);
    }

    /** Returns the seconds that the windowed DSL takes on RocksDB. */
    public static double drainWithDsl(Connection kafka, int threads, int runs) throws Exception {
        return drain(WindowedRuns::addTo, kafka, threads, runs);
    }

    /** Returns the seconds that the Processor API takes with a cached in-memory store as Streams ships it. */
    public static double drainWithStockStore(Connection kafka, int threads, int runs) throws Exception {
        return drain(StoredRuns::addTo, kafka, threads, runs);
    }

    private static double drain(RunSteps runSteps, Connection kafka, int threads, int runs) throws Exception {
        Path stateFolder = Files.createTempDirectory("heapflux-streams-");
        long startNanos = System.nanoTime();
        Progress progress = new Progress(runs);
        StreamsBuilder builder = new StreamsBuilder();
        IdentityHashMap<Topic<?>, String> names = new IdentityHashMap<>();
        Topic.ALL.forEach(topic -> names.put(topic, kafka.name(topic)));
        Output.send(runSteps.addTo(builder, kafka.name(Topic.EVENTS), progress), names);
        Output.send(CachedServices.addTo(builder, kafka.name(Topic.SERVICE_SHARES), progress), names);
        KafkaStreams streams = new KafkaStreams(builder.build(), settings(kafka, threads, stateFolder));
        try {
            streams.setUncaughtExceptionHandler(error -> {
                progress.fail(error);
                return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
            });
            streams.start();
            progress.awaitEnd();
            // Its last commit and its closing are not timed, though the job's are.
            return (System.nanoTime() - startNanos) / 1e9;
        } finally {
            streams.close(CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
            PathUtils.deleteDirectory(stateFolder);
        }
    }

    private static Properties settings(Connection kafka, int threads, Path stateFolder) {
        Properties settings = new Properties();
        settings.putAll(kafka.properties());
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, APPLICATION);
        settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threads);
        settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, COMMIT_MS);
        settings.put(StreamsConfig.STATE_DIR_CONFIG, stateFolder.toString());
        settings.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 256 << 20);
        settings.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, -1);
        settings.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 20_000);
        settings.put(StreamsConfig.POLL_MS_CONFIG, 20);
        settings.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        settings.put(StreamsConfig.RECEIVE_BUFFER_CONFIG, -1);
        settings.put(StreamsConfig.RETRY_BACKOFF_MS_CONFIG, 20);
        settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 500);
        settings.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        settings.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 16 << 20);
        settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
        settings.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 100);
        settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 131_072);
        settings.put(ProducerConfig.LINGER_MS_CONFIG, 100);
        settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 60_000);
        return settings;
    }
}
