package io.heapflux.pipeline.stats;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.results.Severity;
import java.util.EnumMap;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which rules are on, how grave they are and their thresholds. All runs of a service share one, and it never changes. */
public final class RuleSettings {
    public static final RuleSettings DEFAULT = new RuleSettings();

    private final EnumMap<Rule, Severity> severities = new EnumMap<>(Rule.class);
    private final EnumMap<Rule, Boolean> on = new EnumMap<>(Rule.class);
    private final EnumMap<Threshold, Double> thresholds = new EnumMap<>(Threshold.class);

    private RuleSettings() {
        for (Rule rule : Rule.values()) {
            severities.put(rule, rule.severity);
            on.put(rule, true);
        }
        for (Threshold threshold : Threshold.values()) {
            thresholds.put(threshold, threshold.standard);
        }
    }

    public boolean isOn(Rule rule) {
        return requireNonNull(on.get(rule));
    }

    public Severity severity(Rule rule) {
        return requireNonNull(severities.get(rule));
    }

    public double get(Threshold threshold) {
        return requireNonNull(thresholds.get(threshold));
    }

    public RuleSettings with(Rule rule, boolean isOn) {
        return changed(copy -> copy.on.put(rule, isOn));
    }

    public RuleSettings with(Rule rule, Severity severity) {
        return changed(copy -> copy.severities.put(rule, severity));
    }

    public RuleSettings with(Threshold threshold, double value) {
        return changed(copy -> copy.thresholds.put(threshold, value));
    }

    private RuleSettings changed(Consumer<RuleSettings> change) {
        RuleSettings copy = new RuleSettings();
        copy.severities.putAll(severities);
        copy.on.putAll(on);
        copy.thresholds.putAll(thresholds);
        change.accept(copy);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RuleSettings that
                && severities.equals(that.severities)
                && on.equals(that.on)
                && thresholds.equals(that.thresholds);
    }

    @Override
    public int hashCode() {
        return Objects.hash(severities, on, thresholds);
    }
}
