package io.heapflux.cli;

import com.github.dockerjava.api.model.PortBinding;
import java.time.Duration;
import java.util.Map;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.output.OutputFrame.OutputType;
import org.testcontainers.containers.startupcheck.OneShotStartupCheckStrategy;
import org.testcontainers.kafka.KafkaContainer;

/** What {@code -Pcontainers} runs: Apache's Kafka image, and heapflux's own on the same network. */
final class Containers {
    /** Set by the profile alone. */
    static final String KAFKA_IMAGE = "heapflux.kafka.image";

    private static final String INNER_BOOTSTRAP = "kafka:19092";

    private Containers() {}

    static KafkaContainer startKafka() {
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            throw new IllegalStateException("-Pcontainers needs a container engine, and none answers."
                    + " Start Docker or set DOCKER_HOST, or leave the profile out to use the embedded broker");
        }
        KafkaContainer kafka = new KafkaContainer(System.getProperty(KAFKA_IMAGE))
                .withNetwork(Network.SHARED)
                .withListener(INNER_BOOTSTRAP)
                .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
                .withEnv("KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS", "1000")
                .withCreateContainerCmdModifier(
                        create -> create.getHostConfig().withPortBindings(PortBinding.parse("127.0.0.1::9092")));
        kafka.start();
        return kafka;
    }

    /** Runs the local image to its end, which must be a success, and returns its standard output. */
    static String runImage(String prefix, String... args) {
        try (GenericContainer<?> container = new GenericContainer<>("heapflux:latest")) {
            container
                    .withImagePullPolicy(image -> false)
                    .withNetwork(Network.SHARED)
                    .withEnv(Map.of("HEAPFLUX_BOOTSTRAP", INNER_BOOTSTRAP, "HEAPFLUX_PREFIX", prefix))
                    .withCommand(args)
                    .withTmpFs(Map.of("/tmp", "mode=1777"))
                    .withCreateContainerCmdModifier(
                            create -> create.getHostConfig().withReadonlyRootfs(true))
                    .withStartupCheckStrategy(new OneShotStartupCheckStrategy().withTimeout(Duration.ofMinutes(1)))
                    .start();
            return container.getLogs(OutputType.STDOUT);
        }
    }
}
