package io.heapflux.bench;

import io.heapflux.broker.EmbeddedBroker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Starts the embedded broker in an empty folder, commits one record to one topic, and prints a line. */
public final class BareBroker {
    static final String COMMITTED = "committed";

    private static final String TOPIC = "first";

    private BareBroker() {}

    public static void main(String[] args) throws Exception {
        try (EmbeddedBroker broker = EmbeddedBroker.start(0, Path.of(args[0]));
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrap()));
                KafkaProducer<String, String> producer = new KafkaProducer<>(
                        Map.of(
                                "bootstrap.servers",
                                broker.bootstrap(),
                                "transactional.id",
                                "bare",
                                "retry.backoff.ms",
                                10),
                        new StringSerializer(),
                        new StringSerializer())) {
            var created = admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1)));
            producer.initTransactions();
            created.all().get();
            producer.beginTransaction();
            var sent = producer.send(new ProducerRecord<>(TOPIC, "value"));
            producer.commitTransaction();
            sent.get();
            System.out.println(COMMITTED);
        }
    }
}
