package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.cli.kafka.Connection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class LiveEqualsReplayIT {
    @TempDir
    Path folder;

    @Test
    void theJobAndReplayAgreeOnARealLogAndOnTheEngine(Connection kafka) throws Exception {
        Path log = folder.resolve("shop.log");
        long jvmCount = Churn.logTo(log, "Serial");
        List<String> lines = Files.readAllLines(log);
        Path shorterCopy = Files.write(
                Files.createDirectory(folder.resolve("earlier")).resolve("shop.log"),
                lines.subList(0, lines.size() / 2));

        on(kafka, "replay", shorterCopy);
        on(kafka, "engine", "--workload", "burst", "--for", "5m", "--fast-forward");
        on(kafka, "run", "--until-caught-up");
        on(kafka, "replay", log);
        on(kafka, "replay", log);
        on(kafka, "run", "--until-caught-up");
        Path recorded = folder.resolve("recorded.avro");
        on(kafka, "record", "--out", recorded);

        Map<String, JsonNode> live = byRun(
                on(kafka, "tail", "runs", "--from-beginning", "--until-end").jsonLines());
        JsonNode replayed =
                Cli.run(folder, "replay", recorded, "--format", "json").json();
        assertThat(live).hasSize(2).isEqualTo(byRun(replayed.get("runs")));
        assertThat(on(kafka, "tail", "alerts", "--from-beginning", "--until-end")
                        .jsonLines())
                .containsExactlyInAnyOrderElementsOf(replayed.get("alerts"));

        JsonNode fromLog =
                Cli.run(folder, "replay", log, "--format", "json").json().at("/runs/0");
        assertThat(live).containsValue(fromLog);
        assertThat(fromLog.get("collections").longValue()).isEqualTo(jvmCount).isGreaterThan(20);
        assertThat(live.values())
                .allSatisfy(run -> assertThat(run.get("lostEvents").longValue()).isZero());
    }

    private Cli on(Connection kafka, Object... args) throws Exception {
        Stream<Object> where = Stream.of("--bootstrap", SharedBroker.bootstrap(kafka), "--prefix", kafka.prefix());
        return Cli.run(folder, Stream.concat(Stream.of(args), where).toArray());
    }

    private static Map<String, JsonNode> byRun(Iterable<JsonNode> records) {
        Map<String, JsonNode> last = new HashMap<>();
        records.forEach(record -> last.put(record.get("run").asText(), record));
        return last;
    }
}
