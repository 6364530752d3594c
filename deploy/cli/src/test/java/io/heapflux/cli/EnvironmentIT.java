package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnvironmentIT {
    @TempDir
    Path folder;

    @Test
    void aUsageErrorNamesTheVariableAndIsJsonOnRequest() throws Exception {
        Map<String, String> environment = Map.of("HEAPFLUX_LOG_FORMAT", "json", "HEAPFLUX_LANES", "\"two\"\n2");
        String err = Cli.startWith(environment, folder, "run").expectExit(2).err();

        assertThat(err).hasLineCount(1);
        JsonNode record = Cli.JSON.readTree(err);
        assertThat(record.get("level").asText()).isEqualTo("error");
        assertThat(Instant.parse(record.get("time").asText())).isAfter(Instant.EPOCH);
        assertThat(record.get("message").asText())
                .isEqualTo("Invalid value for option '--lanes': '\"two\"\n2' is not an int"
                        + " (set by HEAPFLUX_LANES; see 'heapflux run --help')");
    }

    @Test
    void aStackTraceStaysInItsRecord() throws Exception {
        String err = Cli.start(folder, "replay", folder.resolve("absent"), "--log-format", "json", "--log-level=warn")
                .expectExit(1)
                .err();

        assertThat(err).hasLineCount(1);
        assertThat(Cli.JSON.readTree(err).get("exception").asText()).contains("\tat io.heapflux.");
    }
}
