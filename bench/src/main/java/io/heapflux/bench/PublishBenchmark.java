package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.publisher.LivePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Both publishers, which are given events, against a bare producer that is given their keys and bytes. */
final class PublishBenchmark {
    private static final int RUNS = 1000;
    private static final int EVENTS_PER_RUN = 1000;
    /** Enough that none comes twice in one of lz4's blocks. */
    private static final int CACHED_EVENTS = 2000;

    private static final int WARM_UP_ROUNDS = 2;
    private static final int ROUNDS = 5;
    private static final double TARGET = 0.7;

    private final List<Event> events;
    private final List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    private final Map<String, String> kafka;
    private final String topic;

    private PublishBenchmark(Connection connection, List<Event> events) {
        this.events = events;
        kafka = connection.properties();
        topic = connection.name(Topic.EVENTS);
        RecordEncoder encoder = new RecordEncoder();
        IdentityHashMap<Event, ProducerRecord<byte[], byte[]>> encoded = new IdentityHashMap<>();
        for (Event event : events) {
            records.add(encoded.computeIfAbsent(
                    event,
                    unused -> new ProducerRecord<>(topic, event.getRun().getBytes(UTF_8), encoder.encode(event))));
        }
    }

    /** A source hands over an event that it has just made, so here a few that stay in the cache go again and again. */
    static void run(Scorecard card) throws Exception {
        List<Event> all = fleetEvents();
        List<Event> few = all.subList(all.size() - CACHED_EVENTS, all.size());
        run(
                card,
                Collections.nCopies(all.size() / CACHED_EVENTS, few).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    /** Each event's objects have to come from main memory, as after a long wait in a queue. */
    static void runFromMemory(Scorecard card) throws Exception {
        run(card, fleetEvents());
    }

    private static List<Event> fleetEvents() throws Exception {
        List<Event> events = new ArrayList<>();
        new FleetEvents(EVENTS_PER_RUN).emit(RUNS, events::add);
        return events;
    }

    private static void run(Scorecard card, List<Event> events) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            Connection kafka = Connection.open(broker.bootstrap(), Topic.DEFAULT_PREFIX, Connection.DEFAULT_PARTITIONS);
            new PublishBenchmark(kafka, events).measure(card);
        }
    }

    private void measure(Scorecard card) throws Exception {
        Samples bare = new Samples();
        Samples file = new Samples();
        Samples live = new Samples();
        try (Arrivals arrivals = new Arrivals(kafka, topic, records)) {
            for (int round = 1 - WARM_UP_ROUNDS; round <= ROUNDS; round++) {
                System.err.println(round < 1 ? "warming up..." : "round " + round + " of " + ROUNDS + "...");
                bare.time(this::sendBare);
                arrivals.require("the bare producer");
                file.time(this::publishFile);
                arrivals.require("FilePublisher");
                live.time(this::publishLive);
                arrivals.require("LivePublisher");
            }
        }
        card.figure("bareProducerRate", "bare producer, thousand records/s", rate(bare));
        card.figure("filePublisherRate", "FilePublisher, thousand events/s", rate(file));
        card.figure("livePublisherRate", "LivePublisher, thousand events/s", rate(live));
        card.atLeast("vsBareProducer", "FilePublisher over bare producer", warm(bare.over(file)), TARGET);
        card.atLeast("liveVsBareProducer", "LivePublisher over bare producer", warm(bare.over(live)), TARGET);
    }

    private Samples rate(Samples seconds) {
        return warm(seconds).map(each -> events.size() / each / 1000);
    }

    private static Samples warm(Samples samples) {
        return samples.skip(WARM_UP_ROUNDS);
    }

    /** It keeps Kafka's five requests in flight and its 32 MB buffer. */
    @SuppressWarnings("FutureReturnValueIgnored") // The records are read back.
    private void sendBare() {
        Map<String, Object> config = new HashMap<>(kafka);
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
        config.put(ProducerConfig.LINGER_MS_CONFIG, 20);
        config.put(ProducerConfig.SEND_BUFFER_CONFIG, -1);
        try (Producer<byte[], byte[]> producer =
                new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (ProducerRecord<byte[], byte[]> record : records) {
                producer.send(record);
            }
        }
    }

    private void publishFile() {
        try (FilePublisher publisher = new FilePublisher(kafka, topic)) {
            events.forEach(publisher);
            publisher.flush();
        }
    }

    /** Offers events as fast as it takes them without dropping one. */
    private void publishLive() throws InterruptedException {
        try (LivePublisher publisher = new LivePublisher(kafka, topic)) {
            for (Event event : events) {
                while (!publisher.hasRoom()) {
                    Thread.sleep(10);
                }
                publisher.accept(event);
            }
        }
    }
}
