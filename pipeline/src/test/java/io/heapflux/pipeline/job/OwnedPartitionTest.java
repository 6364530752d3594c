package io.heapflux.pipeline.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.pipeline.Script;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class OwnedPartitionTest {
    private static final long INTERVAL = 5;

    @Test
    void manyQuietRunsPutOffACheckpointButRetiredOnesDoNot() {
        assertThat(afterOneEventOfEach(script -> script.start(0)).isCheckpointDue(INTERVAL, INTERVAL))
                .isFalse();
        assertThat(afterOneEventOfEach(script -> script.start(0)).isCheckpointDue(12 * INTERVAL, INTERVAL))
                .isTrue();
        assertThat(afterOneEventOfEach(script -> script.end(0)).isCheckpointDue(INTERVAL, INTERVAL))
                .isTrue();
    }

    @Test
    void aRestoreSkipsWhatLackedARegistryAndRefusesToSkipWhatHadOne() {
        PartitionWork work = RunWork.forLane(
                        new JobSettings(Map.of(), "", 1, false), new SchemaStore.Cache(), new JobCounters())
                .get();
        var framed = List.of(SimulatedConsumer.asView(
                new ConsumerRecord<>("events", 0, 4, "r".getBytes(UTF_8), new byte[] {0, 0, 0, 0, 7, 2, 'r'})));

        work.adopt(new Terms(null, Long.MAX_VALUE, false));
        assertThat(work.refold(framed)).isEqualTo(1);

        work.adopt(new Terms(null, Long.MAX_VALUE, true));
        assertThatThrownBy(() -> work.refold(framed)).hasMessageContaining("was read with a schema registry");
    }

    private static OwnedPartition afterOneEventOfEach(UnaryOperator<Script> event) {
        RecordEncoder encoder = new RecordEncoder();
        PartitionWork work = RunWork.forLane(
                        new JobSettings(Map.of(), "", 1, false), new SchemaStore.Cache(), new JobCounters())
                .get();
        work.refold(IntStream.range(0, 1000)
                .mapToObj(i -> new ConsumerRecord<>(
                        "events",
                        0,
                        i,
                        ("run-" + i).getBytes(UTF_8),
                        encoder.encode(event.apply(new Script("run-" + i, "hotspot"))
                                .events
                                .get(0))))
                .map(SimulatedConsumer::asView)
                .toList());
        OwnedPartition partition = new OwnedPartition(
                new TopicPartition("events", 0), work, new Terms(null, Long.MAX_VALUE, false), 0, 0, 0);
        partition.nextOffset = 1000;
        return partition;
    }
}
