package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.cli.kafka.Connection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = Containers.KAFKA_IMAGE, matches = ".+", disabledReason = "needs -Pcontainers")
@ExtendWith(SharedBroker.class)
class ContainerImageIT {
    @Test
    void theImageComputesWhatAReplayDoes(Connection kafka, @TempDir Path folder) throws Exception {
        String prefix = kafka.prefix();
        Containers.runImage(prefix, "engine", "--workload=burst", "--for=5m", "--fast-forward");
        Containers.runImage(prefix, "run", "--until-caught-up");
        List<String> summaries = Containers.runImage(prefix, "tail", "runs", "--from-beginning", "--until-end")
                .lines()
                .toList();

        Path events = folder.resolve("events.avro");
        Cli.run(folder, "record", "--bootstrap", SharedBroker.bootstrap(kafka), "--prefix", prefix, "--out", events);
        JsonNode replayed = Cli.run(folder, "replay", events, "--format=json").json();
        assertThat(replayed.at("/runs/0/collections").longValue()).isGreaterThan(100);
        assertThat(replayed.get("runs")).containsExactly(Cli.JSON.readTree(summaries.get(summaries.size() - 1)));
    }
}
