package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatesIT {
    @TempDir
    Path folder;

    /** A young pause every second for ten minutes. Those of the first minute take 300 ms. */
    private Path log(String name, int pauseMs) throws IOException {
        StringBuilder log = new StringBuilder("[0.004s][info][gc] Using Serial\n");
        for (int id = 0; id < 600; id++) {
            log.append("[%d.000s][info][gc] GC(%d) Pause Young (Allocation Failure) 9M->1M(20M) %d.000ms\n"
                    .formatted(id + 1, id, id < 59 ? 300 : pauseMs));
        }
        return Files.writeString(folder.resolve(name), log);
    }

    @Test
    void aComparisonAfterTheWarmUpShowsWhatItHidesAndGatesOnIt() throws Exception {
        Path before = log("before.log", 10);
        Path after = log("<b>after.log", 12);
        Cli.run(folder, "compare", before, after, "--max-regression", "p99=10%");
        Cli.run(folder, "compare", before, after, "--skip-warmup", "1m", "--max-regression", "p99=20%");

        Cli failed = Cli.start(
                        folder,
                        "compare",
                        before,
                        after,
                        "--skip-warmup",
                        "1m",
                        "--max-regression",
                        "p99=10%,allocation=0%,promotion=5%",
                        "--format",
                        "json")
                .expectExit(3);

        JsonNode measures = failed.json().get("measures");
        assertThat(measures.get("p99")).isEqualTo(Cli.JSON.readTree("""
                {"unit": "ms", "baseline": 10.0, "baselineSamples": 541, "candidate": 12.0, "candidateSamples": 541,
                 "change": 0.2, "fewSamples": false, "maxRegression": 0.1, "passed": false}"""));
        assertThat(measures.at("/mmu-100ms/candidate").doubleValue()).isEqualTo(0.88);
        assertThat(measures.at("/allocation/baseline").doubleValue()).isCloseTo(8 << 20, withinPercentage(0.001));
        assertThat(failed.err())
                .contains("p99 went from 10 ms to 12 ms", "Promotion is unknown")
                .doesNotContain("Allocation went");
        assertThat(Cli.run(folder, "compare", before, after, "--format", "html").out())
                .contains("&lt;b&gt;after.log")
                .doesNotContain("<b>after");
        assertThat(Cli.start(folder, "compare", before, after, "--skip-warmup", "1h")
                        .expectOneMessage(1))
                .contains("no events after the warm-up");
    }

    @Test
    void aBackTestCountsPagesByTheConfiguredRulesAndCanFail() throws Exception {
        Path log = log("shop.log", 10);
        Path lenient = Files.writeString(folder.resolve("lenient.yaml"), "long-gc: 1s\n");

        Cli strict = Cli.start(folder, "replay", log, "--fail-on", "long-gc").expectExit(3);
        JsonNode relaxed = Cli.run(
                        folder, "replay", log, "--config", lenient, "--fail-on", "long-gc,leak", "--format", "json")
                .json();

        assertThat(strict.out()).contains("would have sent 2 pages: 1 for gc-overhead, 1 for long-gc.");
        assertThat(relaxed.get("pages").intValue()).isEqualTo(1);
        assertThat(relaxed.get("incidents").findValuesAsText("rule")).containsExactly("gc-overhead");
        assertThat(Cli.start(folder, "replay", log, "--fail-on", "leek").expectOneMessage(2))
                .contains("leak");
    }
}
