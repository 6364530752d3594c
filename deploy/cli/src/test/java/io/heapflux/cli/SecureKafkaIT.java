package io.heapflux.cli;

import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicLayout;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.cli.notify.Alerts;
import io.heapflux.cli.notify.MockReceiver;
import io.heapflux.cli.notify.Notifier;
import io.heapflux.schemas.Topic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecureKafkaIT {
    @TempDir
    static Path folder;

    private static SecureBroker broker;

    @BeforeAll
    static void startBroker() throws Exception {
        broker = new SecureBroker(folder);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void eventsBecomeResultsOverSaslAndTlsWithTheLeastRights() throws Exception {
        broker.allow("heap", WRITE, TOPIC, "heapflux.events");
        broker.allow("worker", READ, TOPIC, "heapflux.");
        broker.allow("worker", WRITE, TOPIC, "heapflux.");
        broker.allow("worker", READ, GROUP, "heapflux.job");
        broker.allow("worker", WRITE, TRANSACTIONAL_ID, "heapflux.job");
        Object[] publish = {
            "engine", "--workload", "steady", "--for", "20s", "--fast-forward", "--kafka-config", broker.fileOf("heap")
        };
        assertThat(Cli.start(folder, publish).expectOneMessage(1))
                .contains("no right", "--topic heapflux.events --partitions 6", "cleanup.policy=delete")
                .doesNotContain("heapflux.state");

        Connection asAdmin = new Connection(broker.propertiesOf("admin"), Topic.DEFAULT_PREFIX);
        asAdmin.prepare(TopicUse.reading(Topic.RUNS), new TopicLayout(1, Map.of()));
        assertThat(Cli.run(folder, publish).err()).contains("cannot store schemas on heapflux.schemas");
        Map<String, String> asWorker =
                Map.of("HEAPFLUX_KAFKA_SASL_JAAS_CONFIG", SecureBroker.jaas("worker", "worker-secret"));
        Cli run = Cli.startWith(asWorker, folder, "run", "--until-caught-up", "--kafka-config", broker.fileOf("heap"));
        assertThat(run.expectExit(0).err()).contains("DescribeConfigs").doesNotContain("-secret");

        assertThat(Fleet.read(asAdmin, Topic.RUNS)).last().satisfies(summary -> {
            assertThat(summary.getService()).isEqualTo("steady");
            assertThat(summary.getCollections()).isPositive();
        });
        assertThat(Fleet.read(asAdmin, Topic.SCHEMAS))
                .anySatisfy(schema -> assertThat(schema.getName()).endsWith("RunSummary"));
    }

    @Test
    void eachWrongWayInGetsOneMessageWithNoSecret() throws Exception {
        Map<String, String> wrongPassword =
                Map.of("HEAPFLUX_KAFKA_SASL_JAAS_CONFIG", SecureBroker.jaas("worker", "wrong-secret"));
        Path noTrust = broker.fileOf("worker", "ssl.truststore.location", "ssl.truststore.password");
        try (Cli plaintext = Cli.start(folder, "tail", "runs", "--bootstrap", broker.bootstrap());
                Cli login = Cli.startWith(wrongPassword, folder, "run", "--kafka-config", broker.fileOf("worker"));
                Cli untrusted = Cli.start(folder, "tail", "runs", "--kafka-config", noTrust);
                Cli forbidden = Cli.start(folder, "tail", "runs", "--kafka-config", broker.fileOf("heap"))) {
            assertThat(login.expectOneMessage(1)).contains("refused the login").doesNotContain("-secret");
            assertThat(untrusted.expectOneMessage(1)).contains("is not trusted", "ssl.truststore.location");
            assertThat(forbidden.expectOneMessage(1)).contains("no right to read heapflux.runs");
            assertThat(plaintext.expectOneMessage(1)).contains("the port expects TLS");
        }
    }

    @Test
    void aTokenFromAnOauthEndpointLogsIn() throws Exception {
        try (Cli right = tailWith(broker.oauthFile("admin-secret"));
                Cli wrong = tailWith(broker.oauthFile("wrong-secret"));
                Cli noPlugIn = tailWith(broker.plugInFile())) {
            right.expectExit(0);
            assertThat(wrong.expectOneMessage(1)).contains("401").doesNotContain("-secret");
            assertThat(noPlugIn.expectOneMessage(1)).contains("HEAPFLUX_CLASSPATH");
        }
    }

    private static Cli tailWith(Path properties) throws Exception {
        return Cli.start(folder, "tail", "runs", "--until-end", "--prefix", "login.", "--kafka-config", properties);
    }

    @Test
    void notificationsGoOutWithoutTheRightToReadSummaries() throws Exception {
        Connection asAdmin = new Connection(broker.propertiesOf("admin"), "paged.");
        asAdmin.prepare(TopicUse.JOB, new TopicLayout(1, Map.of()));
        broker.allow("worker", READ, TOPIC, "paged.alerts");
        broker.allow("worker", READ, GROUP, "paged.job");
        NotificationsIT.write(asAdmin, List.of(Alerts.critical("a")));

        try (MockReceiver hook = new MockReceiver()) {
            Notifier notifier = NotificationsIT.notifier(
                    new Connection(broker.propertiesOf("worker"), "paged."), "--webhook=" + hook.url());
            try (notifier) {
                await().atMost(Duration.ofSeconds(60))
                        .untilAsserted(() -> assertThat(hook.posts).hasSize(1));
            }
        }
    }

    @Test
    void theJobRefusesTopicSettingsThatLoseRecords() throws Exception {
        List<NewTopic> unsafe = List.of(
                topic("unsafe.events", "cleanup.policy", "compact"),
                topic("unsafe.state", "cleanup.policy", "compact,delete"),
                topic("unsafe.alerts", "unclean.leader.election.enable", "true"));
        broker.admin().createTopics(unsafe).all().get();
        Cli run = Cli.start(folder, "run", "--prefix", "unsafe.", "--kafka-config", broker.fileOf("admin"));
        assertThat(run.expectOneMessage(1))
                .contains(
                        "unsafe.events has cleanup.policy=compact,",
                        "unsafe.state has cleanup.policy=compact,delete",
                        "unsafe.alerts has unclean.leader.election.enable=true");
    }

    private static NewTopic topic(String name, String setting, String value) {
        return new NewTopic(name, 1, (short) 1).configs(Map.of(setting, value));
    }
}
