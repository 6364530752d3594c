package io.heapflux.pipeline.stats;

import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.results.Severity;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which rules are on, how grave they are and their thresholds. All runs of a service share one, and it never changes. */
@SuppressWarnings("EnumOrdinal") // Rules read their thresholds for every event.
public final class RuleSettings {
    public static final RuleSettings DEFAULT = new RuleSettings();

    private final EnumMap<Rule, Severity> severities = new EnumMap<>(Rule.class);
    private final Set<Rule> on = EnumSet.allOf(Rule.class);
    private final double[] thresholds = new double[Threshold.values().length];

    private RuleSettings() {
        for (Rule rule : Rule.values()) {
            severities.put(rule, rule.severity);
        }
        for (Threshold threshold : Threshold.values()) {
            thresholds[threshold.ordinal()] = threshold.standard;
        }
    }

    public boolean isOn(Rule rule) {
        return on.contains(rule);
    }

    public boolean areAllOn() {
        return on.size() == severities.size();
    }

    public Severity severity(Rule rule) {
        return requireNonNull(severities.get(rule));
    }

    public double get(Threshold threshold) {
        return thresholds[threshold.ordinal()];
    }

    public RuleSettings with(Rule rule, boolean isOn) {
        return changed(isOn ? copy -> copy.on.add(rule) : copy -> copy.on.remove(rule));
    }

    public RuleSettings with(Rule rule, Severity severity) {
        return changed(copy -> copy.severities.put(rule, severity));
    }

    public RuleSettings with(Threshold threshold, double value) {
        return changed(copy -> copy.thresholds[threshold.ordinal()] = value);
    }

    private RuleSettings changed(Consumer<RuleSettings> change) {
        RuleSettings copy = new RuleSettings();
        copy.severities.putAll(severities);
        copy.on.retainAll(on);
        System.arraycopy(thresholds, 0, copy.thresholds, 0, thresholds.length);
        change.accept(copy);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RuleSettings that
                && severities.equals(that.severities)
                && on.equals(that.on)
                && Arrays.equals(thresholds, that.thresholds);
    }

    @Override
    public int hashCode() {
        return Objects.hash(severities, on, Arrays.hashCode(thresholds));
    }
}
