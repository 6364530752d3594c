package io.heapflux.cli.config;

import io.heapflux.pipeline.job.JobTiming;
import io.heapflux.pipeline.stats.LongGcThresholds;
import io.heapflux.pipeline.stats.StageSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of the configuration file and their meaning. A null setting is one that the file leaves out. */
public final class ConfigFile {
    private static final List<String> KEYS =
            List.of("prefix", "retention", "rolling-spans", "long-gc", "services", "job");
    private static final List<String> EXPIRING_TOPICS =
            List.of("events", "windows", "runs", "services", "alerts", "dead-letters");
    private static final List<String> STATES =
            List.of("server", "foreground", "sensitive", "foreground-idle", "background", "background-idle");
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
        LongGcThresholds longGc = thresholds(top.get("long-gc"), LongGcThresholds.DEFAULT);
        return new Config(
                prefix(top.get("prefix")),
                retentionMs(top.get("retention")),
                new StageSettings(
                        longGc, thresholdsByService(top.get("services"), longGc), spansMs(top.get("rolling-spans"))),
                timing(top.get("job")));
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

    private static LongGcThresholds thresholds(@Nullable Setting longGc, LongGcThresholds inherited) {
        if (longGc == null) {
            return inherited;
        }
        if (!longGc.isMap()) {
            long ns = longGc.duration().toNanos();
            return new LongGcThresholds(ns, ns, ns, ns, ns, ns);
        }
        Map<String, Long> ns = new HashMap<>();
        longGc.entries(STATES)
                .forEach((state, length) -> ns.put(state, length.duration().toNanos()));
        return new LongGcThresholds(
                ns.getOrDefault("server", inherited.serverNs()),
                ns.getOrDefault("foreground", inherited.foregroundNs()),
                ns.getOrDefault("sensitive", inherited.sensitiveNs()),
                ns.getOrDefault("foreground-idle", inherited.foregroundIdleNs()),
                ns.getOrDefault("background", inherited.backgroundNs()),
                ns.getOrDefault("background-idle", inherited.backgroundIdleNs()));
    }

    private static Map<String, LongGcThresholds> thresholdsByService(
            @Nullable Setting services, LongGcThresholds inherited) {
        Map<String, LongGcThresholds> byService = new HashMap<>();
        if (services != null) {
            services.entries()
                    .forEach((name, service) -> byService.put(
                            name, thresholds(service.entries(List.of("long-gc")).get("long-gc"), inherited)));
        }
        return Map.copyOf(byService);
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
