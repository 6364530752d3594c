package io.heapflux.cli.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.LongGcThresholds;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.results.Severity;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigFileTest {
    private static final long MS = 1_000_000;

    @TempDir
    Path folder;

    @Test
    void theManualsExampleMeansWhatItSays() throws IOException {
        String manual = Files.readString(Path.of("../../docs/configuration.md"));
        Config config = read(manual.split("```yaml", -1)[1].split("```", -1)[0]);

        assertThat(config.prefix()).isEqualTo("gc.");
        assertThat(config.retentionMs())
                .isEqualTo(Map.of("events", Duration.ofDays(3).toMillis(), "alerts", -1L));
        assertThat(config.stages().rollingSpansMs()).containsExactly(60_000L, 900_000L, 21_600_000L);
        assertThat(config.stages().longGc())
                .isEqualTo(new LongGcThresholds(300 * MS, 33 * MS, 33 * MS, 200 * MS, 200 * MS, 500 * MS));
        assertThat(config.stages().longGcByService())
                .isEqualTo(Map.of(
                        "checkout",
                        new LongGcThresholds(50 * MS, 50 * MS, 50 * MS, 50 * MS, 50 * MS, 50 * MS),
                        "phone-app",
                        new LongGcThresholds(300 * MS, 33 * MS, 16_700_000, 200 * MS, 1000 * MS, 500 * MS)));
        assertThat(config.timing())
                .isEqualTo(new JobTiming(
                        Duration.ofSeconds(5), Duration.ofSeconds(5), Duration.ofHours(6), Duration.ofMinutes(10)));
    }

    @Test
    void whatIsLeftOutOrCommentedOutIsTheDefault() throws IOException {
        assertThat(read("")).isEqualTo(Config.DEFAULT);
        assertThat(read("---\njob:\n  # idle-after: 1m\nservices:\nretention: {}\n"))
                .isEqualTo(Config.DEFAULT);
    }

    @Test
    void namesStayTextAndAliasesAreFollowed() throws IOException {
        Config config = read("services:\n  no: &strict {long-gc: 5 ms}\n  007: *strict\n");
        assertThat(config.stages().longGcByService())
                .containsOnlyKeys("no", "007")
                .allSatisfy((name, limits) -> assertThat(limits.serverNs()).isEqualTo(5 * MS));
    }

    @Test
    void aServiceChangesOnlyWhatItNamesOfARule() throws IOException {
        StageSettings stages = read("""
                gc-overhead: {paused: 5%, severity: critical}
                leak: off
                services:
                  shop:
                    gc-overhead: {clear-after: 1m}
                    leak: notice
                    long-gc: {server: 0.25ms, severity: notice}
                """).stages();
        RuleSettings top =
                RuleSettings.DEFAULT.with(Threshold.OVERHEAD_PAUSED, 0.05).with(Rule.GC_OVERHEAD, Severity.critical);
        assertThat(stages.rulesOf("other")).isEqualTo(top.with(Rule.LEAK, false));
        assertThat(stages.rulesOf("shop"))
                .isEqualTo(top.with(Threshold.OVERHEAD_CLEAR, 60_000)
                        .with(Rule.LEAK, Severity.notice)
                        .with(Rule.LONG_GC, Severity.notice));
        assertThat(stages.longGcByService().get("shop").serverNs()).isEqualTo(250_000);
    }

    @Test
    void aFileFromWindowsIsRead() throws IOException {
        Path file = Files.writeString(folder.resolve("wide.yaml"), "prefix: gc.\r\n", StandardCharsets.UTF_16);
        assertThat(ConfigFile.read(file).prefix()).isEqualTo("gc.");
    }

    @Test
    void textPastedFromAPageIsRead() throws IOException {
        assertThat(read("retention:\n\u00A0\u00A0alerts:\u00A0Forever\n").retentionMs())
                .isEqualTo(Map.of("alerts", -1L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            prefix: a~retension: {}                | line 2: retension: unknown key. Did you mean 'retention'?
            services:~  shop:~    longGc: 1s       | line 3: services.shop.longGc: unknown key. Did you mean 'long-gc'?
            long-gc:~  backgrund: 1s               | line 2: long-gc.backgrund: unknown key. Did you mean 'background'?
            retention:~  state: 1d                 | line 2: retention.state: unknown key
            long-gc: 1s~prefix: a~long-gc: 2s      | line 3: long-gc: repeated key, which line 1 already sets
            services:~  a: {}~  a: {}              | line 3: services.a: repeated key
            long-gc: 200                           | line 1: long-gc: '200' is not a length of time
            long-gc:                               | line 1: long-gc: the value is missing
            job:~  idle-after: [1s]                | line 2: job.idle-after: expected one value
            job:~  evict-after: 0s                 | line 2: job.evict-after: '0s' is not between
            services:~  shop: 50ms                 | line 2: services.shop: expected lines
            services:~  <<: {long-gc: 1s}          | line 2: services.<<: merge keys are not read
            leak: quiet                            | line 1: leak: 'quiet' is not one of off, on, notice, warning, critical
            gc-overhead: {paused: 0.1}             | line 1: gc-overhead.paused: '0.1' is not a share
            gc-storm: {factor: 1}                  | line 1: gc-storm.factor: '1' is not a factor above 1
            fragmentation: {at-least: 16}          | line 1: fragmentation.at-least: '16' is not a size
            silent: {afetr: 1m}                    | line 1: silent.afetr: unknown key. Did you mean 'after'?
            prefix: a/b                            | line 1: prefix: may hold only
            ~rolling-spans: [1h, 5m]               | line 2: rolling-spans:
            rolling-spans: [15s]                   | line 1: rolling-spans:
            rolling-spans: [2h]                    | line 1: rolling-spans: the first span
            rolling-spans: []                      | line 1: rolling-spans:
            prefix: a~ job: {}                     | line 2: not valid YAML
            prefix: a~---~prefix: b                | line 2: not valid YAML
            services: &loop {a: *loop}             | services.a.a: unknown key
            job: [[[[[[[[[[[[[1]]]]]]]]]]]]]       | not valid YAML
            """)
    void aMistakeIsNamedWithItsPlace(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(folder.resolve("heapflux.yaml").toString())
                .hasMessageContaining(message);
    }

    @Test
    void aHugeFileIsRefused() {
        assertThatThrownBy(() -> read("# filler\n".repeat(200_000))).hasMessageContaining("larger than 1 MiB");
    }

    private Config read(String text) throws IOException {
        return ConfigFile.read(Files.writeString(folder.resolve("heapflux.yaml"), text));
    }
}
