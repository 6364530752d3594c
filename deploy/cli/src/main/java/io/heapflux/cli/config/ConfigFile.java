package io.heapflux.cli.config;

import io.heapflux.pipeline.diagnosis.Rules;
import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.LongGcThresholds;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.StageSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of the configuration file and their meaning. A null setting is one that the file leaves out. */
public final class ConfigFile {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("prefix", "retention", "rolling-spans", "services", "job"), Rules.NAMES.stream())
            .toList();
    private static final List<String> EXPIRING_TOPICS =
            List.of("events", "windows", "runs", "services", "alerts", "dead-letters");
    private static final List<String> JOB_KEYS =
            List.of("idle-after", "evict-after", "checkpoint-interval", "service-windows-for");
    private static final long KEEP_FOREVER = -1;
    private static final int MAX_SPANS = 4;
    private static final Duration WINDOW = Duration.ofSeconds(10);
    private static final Duration LONGEST_FIRST_SPAN = Duration.ofHours(1);
    private static final Duration LONGEST_SPAN = Duration.ofDays(1);

    private ConfigFile() {}

    /** Throws an exception whose message names the file, the line and the key of the first mistake. */
    public static Config read(Path file) throws IOException {
        Map<String, Setting> top = entries(YamlFile.read(file).orElse(null), KEYS);
        return new Config(
                prefix(top.get("prefix")), retentionMs(top.get("retention")), stages(top), timing(top.get("job")));
    }

    private static String prefix(@Nullable Setting prefix) {
        if (prefix == null) {
            return Config.DEFAULT.prefix();
        }
        if (!Config.isPrefix(prefix.text())) {
            throw prefix.error(Config.PREFIX_RULE);
        }
        return prefix.text();
    }

    private static Map<String, Long> retentionMs(@Nullable Setting retention) {
        Map<String, Long> byTopic = new HashMap<>();
        entries(retention, EXPIRING_TOPICS)
                .forEach((topic, length) -> byTopic.put(
                        topic,
                        length.text().equalsIgnoreCase("forever")
                                ? KEEP_FOREVER
                                : length.duration().toMillis()));
        return Map.copyOf(byTopic);
    }

    private static StageSettings stages(Map<String, Setting> top) {
        LongGcThresholds longGc = RuleKeys.longGc(top, LongGcThresholds.DEFAULT);
        RuleSettings rules = RuleKeys.rules(top, RuleSettings.DEFAULT);
        Map<String, LongGcThresholds> longGcByService = new HashMap<>();
        Map<String, RuleSettings> rulesByService = new HashMap<>();
        Setting services = top.get("services");
        if (services != null) {
            services.entries().forEach((name, service) -> {
                Map<String, Setting> section = service.entries(Rules.NAMES);
                longGcByService.put(name, RuleKeys.longGc(section, longGc));
                rulesByService.put(name, RuleKeys.rules(section, rules));
            });
        }
        return new StageSettings(
                longGc,
                Map.copyOf(longGcByService),
                spansMs(top.get("rolling-spans")),
                rules,
                Map.copyOf(rulesByService));
    }

    private static List<Long> spansMs(@Nullable Setting spans) {
        if (spans == null) {
            return StageSettings.DEFAULT.rollingSpansMs();
        }
        if (spans.items().isEmpty() || spans.items().size() > MAX_SPANS) {
            throw spans.error("takes 1 to " + MAX_SPANS + " spans, as in [5m, 1h]");
        }
        List<Long> spansMs = new ArrayList<>();
        for (Setting span : spans.items()) {
            Duration length = span.duration();
            if (length.toNanos() % WINDOW.toNanos() != 0 || length.compareTo(LONGEST_SPAN) > 0) {
                throw span.error("'" + span.text() + "' is not a multiple of 10s up to 24h");
            }
            if (spansMs.isEmpty() && length.compareTo(LONGEST_FIRST_SPAN) > 0) {
                throw span.error("the first span also keeps the rates, and must be at most 1h");
            }
            if (!spansMs.isEmpty() && length.toMillis() <= spansMs.get(spansMs.size() - 1)) {
                throw span.error("'" + span.text() + "' must be longer than the span before it");
            }
            spansMs.add(length.toMillis());
        }
        return List.copyOf(spansMs);
    }

    private static JobTiming timing(@Nullable Setting job) {
        Map<String, Duration> lengths = new HashMap<>();
        entries(job, JOB_KEYS).forEach((key, length) -> lengths.put(key, length.duration()));
        return new JobTiming(
                lengths.getOrDefault("checkpoint-interval", JobTiming.DEFAULT.checkpointInterval()),
                lengths.getOrDefault("idle-after", JobTiming.DEFAULT.idleAfter()),
                lengths.getOrDefault("evict-after", JobTiming.DEFAULT.evictAfter()),
                lengths.getOrDefault("service-windows-for", JobTiming.DEFAULT.serviceWindowsFor()));
    }

    private static Map<String, Setting> entries(@Nullable Setting section, List<String> validKeys) {
        return section == null ? Map.of() : section.entries(validKeys);
    }
}
