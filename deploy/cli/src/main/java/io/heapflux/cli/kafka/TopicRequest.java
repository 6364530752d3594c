package io.heapflux.cli.kafka;

import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;

/** What to ask of a cluster for one topic. It begins with all that is wanted, and steps down with each refusal. */
final class TopicRequest {
    /** The settings that a topic can do without, the least valuable first. */
    private static final List<String> OPTIONAL = List.of(
            SEGMENT_BYTES_CONFIG,
            MAX_MESSAGE_BYTES_CONFIG,
            UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG,
            MIN_IN_SYNC_REPLICAS_CONFIG);

    private final IntFunction<NewTopic> withReplicas;
    private final int leastReplicas;
    private int replicas = TopicLayout.FULL_REPLICATION;
    /** A bit for each of {@link #OPTIONAL}. Counting up goes through all choices, from the best to the worst. */
    private int leftOut;
    /** The same bits, for the settings that a refusal has named. */
    private int named;

    TopicRequest(IntFunction<NewTopic> withReplicas, int leastReplicas) {
        this.withReplicas = withReplicas;
        this.leastReplicas = leastReplicas;
    }

    NewTopic current() {
        NewTopic topic = withReplicas.apply(replicas);
        Map<String, String> settings = new TreeMap<>(topic.configs());
        settings.keySet().removeAll(settingsLeftOut());
        return topic.configs(settings);
    }

    List<String> settingsLeftOut() {
        return IntStream.range(0, OPTIONAL.size())
                .filter(bit -> (leftOut >> bit & 1) == 1)
                .mapToObj(OPTIONAL::get)
                .filter(withReplicas.apply(replicas).configs()::containsKey)
                .toList();
    }

    /** Returns false if it would be fewer than the whole cluster can hold. */
    boolean askForFewerReplicas() {
        if (replicas <= leastReplicas) {
            return false;
        }
        replicas--;
        leftOut = named;
        return true;
    }

    /** Returns false if only essential settings were left. A policy's reason need not name what it refuses. */
    boolean askForFewerSettings(String reason) {
        Map<String, String> refused = current().configs();
        for (int bit = 0; bit < OPTIONAL.size(); bit++) {
            // A reason that lists the allowed settings names the wrong ones.
            if (refused.keySet().stream().filter(reason::contains).toList().equals(List.of(OPTIONAL.get(bit)))) {
                named |= 1 << bit;
            }
        }
        while (leftOut < (1 << OPTIONAL.size()) - 1) {
            leftOut++;
            if ((leftOut & named) == named && !current().configs().equals(refused)) {
                return true;
            }
        }
        return false;
    }
}
