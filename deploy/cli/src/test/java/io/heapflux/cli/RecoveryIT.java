package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.MockRegistry;
import io.heapflux.cli.reprocess.Recovery;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class RecoveryIT {
    @TempDir
    Path folder;

    @Test
    void whatAJobWithoutARegistrySetAsideComesBackOnceAndInOrder(Connection plain) throws Exception {
        try (MockRegistry registry = new MockRegistry();
                MockRegistry wrongRegistry = new MockRegistry()) {
            Connection kafka = through(registry, plain, plain.prefix());
            Fleet fleet = new Fleet(kafka, 4);
            fleet.publish(400);
            catchUp(plain);
            assertThat(Fleet.read(plain, Topic.DEAD_LETTERS)).hasSize(400);

            // Retention takes the start of each partition, which is then only left among the dead letters.
            expireUpTo(kafka, 50);
            Connection copy = through(registry, plain, "copy-" + plain.prefix());
            reprocess(kafka, registry, "--to-prefix", copy.prefix());
            fleet.assertWindowsHoldEveryCollection(copy);

            wrongRegistry.add(Topic.ALERTS.schema().toString());
            assertThat(Recovery.intoOwnPrefix(through(wrongRegistry, plain, plain.prefix()), () -> false))
                    .isZero();
            assertThat(reprocess(kafka, registry, "--dead-letters").err()).contains("sent 400 events");
            assertThat(Recovery.intoOwnPrefix(kafka, () -> false)).isZero();
            catchUp(kafka);
            fleet.assertWindowsHoldEveryCollection(kafka);
            assertThat(Fleet.read(kafka, Topic.ALERTS)).isNotEmpty().allMatch(Alert::getReprocessed);
        }
    }

    @Test
    void aRecoveredEventFillsItsGapInALiveRunAsHistory(Connection plain) throws Exception {
        try (MockRegistry registry = new MockRegistry()) {
            Connection kafka = through(registry, plain, plain.prefix());
            RunEvents run = new RunEvents("r", "shop", "hotspot");
            List.of(plain, kafka, plain).forEach(framing -> publishLongGc(run, framing));
            catchUp(plain);

            assertThat(Recovery.intoOwnPrefix(kafka, () -> false)).isOne();
            publishLongGc(run, kafka);
            catchUp(kafka);

            assertThat(Fleet.read(kafka, Topic.RUNS)).last().satisfies(summary -> {
                assertThat(summary.getCollections()).isEqualTo(4);
                assertThat(summary.getLostEvents()).isZero();
            });
            assertThat(Fleet.read(kafka, Topic.ALERTS))
                    .filteredOn(alert -> alert.getRule().equals("long-gc"))
                    .extracting(Alert::getReprocessed)
                    .containsExactly(false, false, true, false);
        }
    }

    private static void publishLongGc(RunEvents run, Connection kafka) {
        Event event = run.next(1_000_000_000L);
        event.setEndNs(event.getEndNs() * (1 + event.getSequence()));
        event.setCollection(Fleet.collection(300_000_000));
        try (FilePublisher publisher =
                new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS), kafka.eventEncoder())) {
            publisher.accept(event);
            publisher.flush();
        }
    }

    private Cli reprocess(Connection kafka, MockRegistry registry, String... what) throws Exception {
        List<Object> args = new ArrayList<>(List.of("reprocess", "--schema-registry", registry.url()));
        args.addAll(List.of("--bootstrap", SharedBroker.bootstrap(kafka), "--prefix", kafka.prefix()));
        args.addAll(List.of(what));
        return Cli.run(folder, args.toArray());
    }

    private static Connection through(MockRegistry registry, Connection plain, String prefix) {
        return new Connection(plain.properties(), prefix, new SchemaRegistry(registry.url()));
    }

    private static void catchUp(Connection kafka) throws Exception {
        new Job(new JobSettings(
                        kafka.properties(),
                        kafka.prefix(),
                        1,
                        true,
                        null,
                        StageSettings.DEFAULT,
                        JobTiming.DEFAULT,
                        kafka.registry()))
                .run();
    }

    private static void expireUpTo(Connection kafka, long offset) throws Exception {
        Map<TopicPartition, RecordsToDelete> expired = new HashMap<>();
        Fleet.read(kafka, Topic.DEAD_LETTERS).stream()
                .filter(letter -> letter.getOffset() == offset)
                .forEach(letter -> expired.put(
                        new TopicPartition(letter.getTopic(), letter.getPartition()),
                        RecordsToDelete.beforeOffset(offset)));
        assertThat(expired).isNotEmpty();
        try (Admin admin = Admin.create(new HashMap<String, Object>(kafka.properties()))) {
            admin.deleteRecords(expired).all().get();
        }
    }
}
