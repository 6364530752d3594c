package example;

import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Prints each run when it is over. Arguments: BOOTSTRAP [REGISTRY_URL]. */
public final class PrintRuns {
    public static void main(String[] args) {
        SchemaRegistry registry = args.length > 1 ? new SchemaRegistry(URI.create(args[1])) : null;
        RecordDecoder<RunSummary> decoder = new RecordDecoder<>(RunSummary.class, registry);
        Map<String, Object> config = Map.of(
                "bootstrap.servers", args[0],
                "group.id", "print-runs",
                "isolation.level", "read_committed",
                "auto.offset.reset", "earliest",
                "enable.auto.commit", false);
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.subscribe(List.of(Topic.RUNS.name()));
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    RunSummary run = decoder.decode(record.value());
                    if (!run.getProvisional()) {
                        Durations pauses = run.getPauses();
                        System.out.println(run.getService() + "/" + run.getInstance() + ": " + run.getCollections()
                                + " collections, longest pause " + (pauses == null ? null : pauses.getMaxMs()) + " ms");
                    }
                }
                consumer.commitSync();
            }
        }
    }
}
