package io.heapflux.pipeline.compare;

import org.jspecify.annotations.Nullable;

/**
 * One measure on both sides.
 *
 * @param limit the share by which a gate lets it get worse
 */
public record Row(
        Measure measure,
        Reading baseline,
        Reading candidate,
        @Nullable Double limit) {
    /** Rounding must not fail a change that is exactly at the limit. */
    private static final double TOLERANCE = 1e-9;

    /** Returns the candidate's change as a share of the baseline. It is infinite from zero, and null if unknown. */
    public @Nullable Double change() {
        Double before = baseline.value();
        Double after = candidate.value();
        if (before == null || after == null) {
            return null;
        }
        return before.equals(after) ? 0 : (after - before) / before;
    }

    /** Returns the change, made positive where it is for the worse. */
    public @Nullable Double regression() {
        Double change = change();
        return change == null ? null : measure.higherIsBetter() ? -change : change;
    }

    /** A gate on a figure that is unknown fails, since nothing shows that it holds. */
    public boolean failsGate() {
        Double regression = regression();
        return limit != null && (regression == null || regression > limit + TOLERANCE);
    }

    public boolean hasFewSamples() {
        return change() != null && Math.min(baseline.samples(), candidate.samples()) < measure.enoughSamples();
    }
}
