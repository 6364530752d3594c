package io.heapflux.pipeline.stats;

import java.util.List;
import java.util.Map;

/**
 * What can be configured of the statistics and alerts.
 *
 * @param rollingSpansMs ascending multiples of the window length. Only the first has rates.
 */
public record StageSettings(
        LongGcThresholds longGc,
        Map<String, LongGcThresholds> longGcByService,
        List<Long> rollingSpansMs,
        RuleSettings rules,
        Map<String, RuleSettings> rulesByService) {
    public static final StageSettings DEFAULT = new StageSettings(
            LongGcThresholds.DEFAULT, Map.of(), List.of(300_000L, 3_600_000L), RuleSettings.DEFAULT, Map.of());

    public RuleSettings rulesOf(String service) {
        return rulesByService.getOrDefault(service, rules);
    }
}
