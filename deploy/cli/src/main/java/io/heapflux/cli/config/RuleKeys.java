package io.heapflux.cli.config;

import io.heapflux.pipeline.stats.LongGcThresholds;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The keys of the rules, which stand at the top of the file and under each service. */
final class RuleKeys {
    private static final String SEVERITY = "severity";
    private static final String ON = "on";
    private static final String OFF = "off";
    private static final List<String> STATES =
            List.of("server", "foreground", "sensitive", "foreground-idle", "background", "background-idle");
    private static final List<String> LEVELS = List.of(OFF, ON, "notice", "warning", "critical");

    private RuleKeys() {}

    static RuleSettings rules(Map<String, Setting> section, RuleSettings inherited) {
        RuleSettings rules = inherited;
        for (Rule rule : Rule.values()) {
            Setting setting = section.get(rule.id());
            if (setting == null) {
                continue;
            }
            // To tune a rule for a service is to want it there, even if it is off for the others.
            rules = rules.with(rule, true);
            if (setting.isMap()) {
                rules = withEntries(rules, rule, setting.entries(keysOf(rule)));
            } else if (rule != Rule.LONG_GC || isLevel(setting)) {
                rules = withLevel(rules, rule, setting, ", or a map with the keys " + String.join(", ", keysOf(rule)));
            }
        }
        return rules;
    }

    static LongGcThresholds longGc(Map<String, Setting> section, LongGcThresholds inherited) {
        Setting longGc = section.get(Rule.LONG_GC.id());
        if (longGc == null || (!longGc.isMap() && isLevel(longGc))) {
            return inherited;
        }
        if (!longGc.isMap()) {
            long ns = longGc.fineDuration().toNanos();
            return new LongGcThresholds(ns, ns, ns, ns, ns, ns);
        }
        Map<String, Long> ns = new HashMap<>();
        longGc.entries(keysOf(Rule.LONG_GC)).forEach((state, length) -> {
            if (!state.equals(SEVERITY)) {
                ns.put(state, length.fineDuration().toNanos());
            }
        });
        return new LongGcThresholds(
                ns.getOrDefault("server", inherited.serverNs()),
                ns.getOrDefault("foreground", inherited.foregroundNs()),
                ns.getOrDefault("sensitive", inherited.sensitiveNs()),
                ns.getOrDefault("foreground-idle", inherited.foregroundIdleNs()),
                ns.getOrDefault("background", inherited.backgroundNs()),
                ns.getOrDefault("background-idle", inherited.backgroundIdleNs()));
    }

    private static List<String> keysOf(Rule rule) {
        Stream<String> own = rule == Rule.LONG_GC
                ? STATES.stream()
                : thresholdsOf(rule).stream().map(each -> each.key);
        return Stream.concat(own, Stream.of(SEVERITY)).toList();
    }

    private static List<Threshold> thresholdsOf(Rule rule) {
        return Stream.of(Threshold.values()).filter(each -> each.rule == rule).toList();
    }

    private static RuleSettings withEntries(RuleSettings inherited, Rule rule, Map<String, Setting> entries) {
        Setting severity = entries.get(SEVERITY);
        RuleSettings rules = severity == null ? inherited : withLevel(inherited, rule, severity, "");
        for (Threshold threshold : thresholdsOf(rule)) {
            Setting value = entries.get(threshold.key);
            if (value != null) {
                rules = rules.with(threshold, Amounts.read(value, threshold.unit));
            }
        }
        return rules;
    }

    private static boolean isLevel(Setting setting) {
        return LEVELS.contains(level(setting));
    }

    /** Tools that rewrite YAML 1.1 turn {@code off} and {@code on} into booleans. */
    private static String level(Setting setting) {
        String word = setting.text().toLowerCase(Locale.ROOT);
        return word.equals("false") ? OFF : word.equals("true") ? ON : word;
    }

    private static RuleSettings withLevel(RuleSettings rules, Rule rule, Setting setting, String orElse) {
        if (!isLevel(setting)) {
            throw setting.error("'" + setting.text() + "' is not one of " + String.join(", ", LEVELS) + orElse);
        }
        String level = level(setting);
        return level.equals(ON) || level.equals(OFF)
                ? rules.with(rule, level.equals(ON))
                : rules.with(rule, Severity.valueOf(level));
    }
}
