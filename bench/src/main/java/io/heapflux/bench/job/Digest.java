package io.heapflux.bench.job;

import io.heapflux.bench.rig.OutputReader;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.apache.kafka.common.IsolationLevel;

/**
 * How many results each topic has, and the sum of their checksums, so that their order does not matter. Of a service's
 * window the last revision counts. The alerts that depend on arrival times are left out.
 */
final class Digest {
    private record Sum(long records, long checksums) {}

    private static final Set<String> BY_ARRIVAL = Set.of(Rule.SILENT.id(), Rule.OUTLIER.id());

    private final Map<String, Sum> topics = new TreeMap<>();
    private final Map<ServiceSums.Key, ServiceSums> replayedServices = new HashMap<>();
    private final RecordEncoder encoder = new RecordEncoder();

    static Digest ofTopics(Connection kafka) {
        Digest digest = new Digest();
        read(kafka, Topic.WINDOWS, value -> digest.add(Topic.WINDOWS, value));
        read(kafka, Topic.RUNS, value -> digest.add(Topic.RUNS, value));
        read(kafka, Topic.DEAD_LETTERS, value -> digest.add(Topic.DEAD_LETTERS, value));
        RecordDecoder<Alert> alerts = Topic.ALERTS.decoder();
        read(kafka, Topic.ALERTS, value -> digest.add(alerts.decode(value)));
        RecordDecoder<ServiceWindow> services = Topic.SERVICES.decoder();
        Map<ServiceSums.Key, ServiceWindow> latest = new HashMap<>();
        read(kafka, Topic.SERVICES, value -> {
            ServiceWindow window = services.decode(value);
            window.setRevision(0);
            latest.put(new ServiceSums.Key(window.getService(), window.getStartMs()), window);
        });
        latest.values().forEach(window -> digest.add(Topic.SERVICES, digest.encoder.encode(window)));
        return digest;
    }

    private static void read(Connection kafka, Topic<?> topic, Consumer<byte[]> sink) {
        try (OutputReader reader = new OutputReader(kafka, topic, IsolationLevel.READ_COMMITTED)) {
            reader.readToEnd().forEach(record -> sink.accept(record.value()));
        }
    }

    void addReplayed(Results results) {
        results.windows().forEach(window -> add(Topic.WINDOWS, encoder.encode(window)));
        results.summaries().forEach(summary -> add(Topic.RUNS, encoder.encode(summary)));
        results.alerts().forEach(this::add);
        results.shares()
                .forEach(share ->
                        replayedServices.merge(share.key(), new ServiceSums(share.toShare()), ServiceSums::add));
    }

    void finishReplay() {
        replayedServices.values().forEach(sums -> add(Topic.SERVICES, encoder.encode(sums.toWindow(0))));
        replayedServices.clear();
    }

    private void add(Alert alert) {
        if (!BY_ARRIVAL.contains(alert.getRule())) {
            add(Topic.ALERTS, encoder.encode(alert));
        }
    }

    private void add(Topic<?> topic, byte[] value) {
        CRC32C checksum = new CRC32C();
        checksum.update(value);
        topics.merge(
                topic.suffix(),
                new Sum(1, checksum.getValue()),
                (sum, one) -> new Sum(sum.records + 1, sum.checksums + one.checksums));
    }

    long count(Topic<?> topic) {
        return topics.getOrDefault(topic.suffix(), new Sum(0, 0)).records;
    }

    boolean isSameAs(Digest other) {
        return topics.equals(other.topics);
    }

    @Override
    public String toString() {
        return topics.toString();
    }
}
