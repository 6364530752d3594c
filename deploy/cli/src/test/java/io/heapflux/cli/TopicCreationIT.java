package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.heapflux.broker.EmbeddedBroker;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicLayout;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.cli.kafka.UnreachableException;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a cluster of three brokers with a {@link ManagedPolicy}. The third is late to start, and then goes down. */
class TopicCreationIT {
    private static final String CLUSTER = Uuid.randomUuid().toString();
    private static final TopicLayout LAYOUT = new TopicLayout(1, Map.of());

    @TempDir
    static Path folder;

    private static int controllerPort;
    private static EmbeddedBroker first;
    private static EmbeddedBroker second;
    private static Admin admin;
    private static String beforeTheThirdStarted;

    @BeforeAll
    static void startCluster() throws Exception {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            controllerPort = free.getLocalPort();
        }
        first = start(1);
        second = start(2);
        admin = Admin.create(new HashMap<String, Object>(on("").properties()));
        awaitLiveBrokers(2);
        beforeTheThirdStarted = String.valueOf(catchThrowable(() -> on("early.").prepare(TopicUse.JOB, LAYOUT)));
        EmbeddedBroker third = start(3);
        awaitLiveBrokers(3);
        third.close();
        awaitLiveBrokers(2);
    }

    private static EmbeddedBroker start(int node) throws IOException {
        String controller = "127.0.0.1:" + controllerPort;
        return EmbeddedBroker.start(
                0,
                folder.resolve("node-" + node),
                Map.of(
                        "node.id",
                        Integer.toString(node),
                        "cluster.id",
                        CLUSTER,
                        "process.roles",
                        node == 1 ? "broker,controller" : "broker",
                        "listeners",
                        "PLAINTEXT://127.0.0.1:${port}" + (node == 1 ? ",CONTROLLER://" + controller : ""),
                        "controller.quorum.voters",
                        "1@" + controller,
                        "controlled.shutdown.enable",
                        Boolean.toString(node == 3),
                        "offsets.topic.replication.factor",
                        "3",
                        "create.topic.policy.class.name",
                        ManagedPolicy.class.getName()));
    }

    private static void awaitLiveBrokers(int count) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> admin.describeCluster().nodes().get().size() == count);
    }

    @AfterAll
    static void stopCluster() {
        admin.close();
        second.close();
        first.close();
    }

    @Test
    void noTopicIsMadeUntilTheClusterCanHoldItsReplicas() throws Exception {
        assertThat(beforeTheThirdStarted)
                .contains(UnreachableException.class.getName(), "3 replicas", "Start the missing brokers");
        assertThat(admin.listTopics().names().get()).noneMatch(name -> name.startsWith("early."));
    }

    @Test
    void aBrokerThatIsDownStillGetsItsReplicas() throws Exception {
        on("down.").prepare(TopicUse.JOB, LAYOUT);

        List<String> names = Topic.ALL.stream().map(on("down.")::name).toList();
        for (String name : names) {
            assertThat(settingsOf(name)).containsEntry("min.insync.replicas", "2");
        }
        assertThat(admin.describeTopics(names).allTopicNames().get().values())
                .allSatisfy(topic ->
                        assertThat(topic.partitions().get(0).replicas()).hasSize(3));
    }

    @Test
    void theJobWarnsOfWeakTopics() throws Exception {
        admin.createTopics(List.of(new NewTopic("weak.alerts", 1, (short) 2), new NewTopic("weak.runs", 1, (short) 3)))
                .all()
                .get();
        try (Cli run =
                Cli.start(folder, "run", "--bootstrap", first.bootstrap(), "--prefix", "weak.", "--partitions", 1)) {
            await().atMost(Duration.ofMinutes(1)).until(() -> run.err().contains("processing"));
            assertThat(run.err())
                    .contains("fewer than the 3 replicas that the cluster can hold: weak.alerts. Add")
                    .contains("committed records: weak.runs, weak.alerts. Once");
        }
    }

    @Test
    void onlyTheSettingsThatAPolicyRefusesAreLeftOut() throws Exception {
        on("confluent.").prepare(TopicUse.JOB, LAYOUT);
        on("msk.").prepare(TopicUse.JOB, new TopicLayout(1, Map.of("events", 60_000L)));

        assertThat(settingsOf("confluent.state"))
                .containsOnlyKeys("cleanup.policy", "max.message.bytes", "min.insync.replicas", "segment.bytes");
        assertThat(settingsOf("msk.state"))
                .isEqualTo(Map.of("cleanup.policy", "compact", "max.message.bytes", "8388608"));
        assertThat(settingsOf("msk.events")).isEqualTo(Map.of("cleanup.policy", "delete", "retention.ms", "60000"));
    }

    @Test
    void aRefusedRetentionIsNeitherDroppedNorAdvised() {
        TopicLayout forADay = new TopicLayout(1, Map.of("events", 86_400_000L));
        assertThatThrownBy(() -> on("brief.").prepare(TopicUse.JOB, forADay))
                .hasMessageContainingAll("cannot create brief.events", "records are kept too long", "retention")
                .hasMessageNotContainingAny("86400000", "kafka-topics.sh");
    }

    private static Connection on(String prefix) {
        return new Connection(Map.of("bootstrap.servers", first.bootstrap()), prefix);
    }

    /** Asks until a broker answers that has heard of the topic. */
    private static Map<String, String> settingsOf(String name) {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        return await()
                .pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(() -> admin.describeConfigs(List.of(topic)).all().get().get(topic), config -> config != null)
                .entries()
                .stream()
                .filter(entry -> entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
                .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
    }
}
