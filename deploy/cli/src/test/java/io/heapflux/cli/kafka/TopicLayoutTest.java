package io.heapflux.cli.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.Topic;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;

class TopicLayoutTest {
    private final TopicLayout layout = new TopicLayout(6, Map.of("runs", 1000L));

    @Test
    void replicationSuitsTheCluster() {
        NewTopic onTwo = layout.newTopic("gc.", Topic.EVENTS, Map.of(), 2);
        NewTopic onFive = layout.newTopic("gc.", Topic.EVENTS, Map.of(), 5);
        assertThat(onTwo.replicationFactor()).isEqualTo((short) 2);
        assertThat(onTwo.configs()).doesNotContainKey("min.insync.replicas");
        assertThat(onFive.replicationFactor()).isEqualTo((short) 3);
        assertThat(onFive.configs()).containsEntry("min.insync.replicas", "2");
    }

    @Test
    void aStateTopicTakesThePartitionCountOfItsInput() {
        Map<Topic<?>, Integer> existing = Map.of(Topic.EVENTS, 12, Topic.SERVICE_SHARES, 4);
        assertThat(layout.newTopic("gc.", Topic.STATE, existing, 1).numPartitions())
                .isEqualTo(12);
        assertThat(layout.newTopic("gc.", Topic.SERVICE_STATE, existing, 1).numPartitions())
                .isEqualTo(4);
    }

    @Test
    void summariesExpireOnlyWithARetention() {
        assertThat(layout.newTopic("gc.", Topic.RUNS, Map.of(), 1).configs())
                .containsEntry("cleanup.policy", "compact,delete")
                .containsEntry("retention.ms", "1000");
        assertThat(layout.newTopic("gc.", Topic.STATE, Map.of(), 1).configs())
                .containsEntry("cleanup.policy", "compact");
    }
}
