package io.heapflux.bench.job;

import io.heapflux.bench.FleetEvents;
import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.streams.StreamsJob;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicLayout;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.RecordEncoder;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerConfig;

/** The events that every side drains, and the results that it must write. Each run's last event is an idle marker. */
final class Backlog {
    enum Shape {
        USUAL(1000, 5_000_000),
        MANY_RUNS(50_000, 5_000_000),
        /** One record in each Kafka batch, as a fleet of quiet producers writes. */
        UNBATCHED(1000, 5_000_000),
        /** For a side that would take minutes over the usual. */
        SHORT(1000, 500_000);

        final int runs;
        final int events;

        Shape(int runs, int events) {
            this.runs = runs;
            this.events = events;
        }
    }

    private final Connection kafka;
    private final Digest expected = new Digest();
    private long eventBytes;

    Backlog(Connection kafka) {
        this.kafka = kafka;
    }

    void publish(Shape shape) throws IOException, InterruptedException {
        FleetEvents fleet = new FleetEvents(shape.events / shape.runs);
        System.err.println("publishing " + shape.events + " events...");
        Map<String, String> settings = new HashMap<>(kafka.properties());
        if (shape == Shape.UNBATCHED) {
            settings.put(ProducerConfig.BATCH_SIZE_CONFIG, "0");
        }
        Replay replay = new Replay(expected::addReplayed);
        RecordEncoder encoder = new RecordEncoder();
        try (FilePublisher publisher = new FilePublisher(settings, kafka.name(Topic.EVENTS))) {
            fleet.emit(shape.runs, event -> {
                replay.accept(event);
                publisher.accept(event);
                eventBytes += encoder.encode(event).length;
            });
            replay.finish().forEach(publisher);
            publisher.flush();
        }
        expected.finishReplay();
    }

    void describe(Scorecard card, Shape shape) {
        card.figure("eventBytes", "mean bytes of an event", Samples.of(eventBytes / (double) shape.events));
        card.figure("windows", "windows that the events close", Samples.of((double) expected.count(Topic.WINDOWS)));
    }

    void requireRightResults(Side side) {
        Digest actual = Digest.ofTopics(kafka);
        if (!actual.isSameAs(expected)) {
            throw new IllegalStateException(side.label + " wrote " + actual + ", and a replay " + expected);
        }
    }

    /** Leaves the broker with the events alone, and empty topics for results. */
    void forgetResults() throws IOException, InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(new HashMap<>(kafka.properties()))) {
            for (GroupListing group : admin.listGroups().all().get()) {
                admin.deleteConsumerGroups(List.of(group.groupId())).all().get();
            }
            Set<String> topics = new HashSet<>(admin.listTopics().names().get());
            topics.removeAll(List.of(kafka.name(Topic.EVENTS), kafka.name(Topic.SCHEMAS)));
            admin.deleteTopics(topics).all().get();
            while (!Collections.disjoint(admin.listTopics().names().get(), topics)) {
                Thread.sleep(50);
            }
            admin.createTopics(StreamsJob.CHANGELOGS.stream()
                            .map(name -> new NewTopic(name, Side.PARTITIONS, (short) 1)
                                    .configs(Map.of("cleanup.policy", "compact")))
                            .toList())
                    .all()
                    .get();
        }
        kafka.prepare(TopicUse.JOB, new TopicLayout(Side.PARTITIONS, Map.of()));
    }
}
