package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.GcSpeeds;
import io.heapflux.schemas.wire.FlatEvent;
import org.jspecify.annotations.Nullable;

/**
 * Ark's speeds of young or of old collections: an amount of work over the time of its phase, averaged with the speed
 * so far. Ark starts from zero and divides by a phase that took no time; here both are unknown, which is NaN inside.
 */
final class Speeds {
    private double mark = Double.NaN;
    private double latestMark = Double.NaN;
    private double sweep = Double.NaN;
    private double evacuate = Double.NaN;
    private double updateReference = Double.NaN;
    private double clearNative = Double.NaN;

    Speeds() {}

    Speeds(GcSpeeds state) {
        mark = requireNonNullElse(state.getMarkBytesPerMs(), Double.NaN);
        latestMark = requireNonNullElse(state.getLatestMarkBytesPerMs(), Double.NaN);
        sweep = requireNonNullElse(state.getSweepBytesPerMs(), Double.NaN);
        evacuate = requireNonNullElse(state.getEvacuateBytesPerMs(), Double.NaN);
        updateReference = requireNonNullElse(state.getUpdateReferenceBytesPerMs(), Double.NaN);
        clearNative = requireNonNullElse(state.getClearNativeObjectsPerMs(), Double.NaN);
    }

    /** {@code survival} is that of the run's young collections so far, of committed bytes. */
    void add(FlatEvent gc, double survival) {
        boolean young = gc.kind == GcKind.young;
        double youngBytes = amount(gc.youngUsedBeforeBytes);
        double heapBytes = amount(gc.usedBeforeBytes);
        for (int i = 0; i < gc.phaseCount; i++) {
            switch (gc.phaseNames[i]) {
                case "Mark" -> {
                    latestMark = (young ? youngBytes : heapBytes) / ms(gc, i);
                    mark = smoothed(mark, latestMark);
                }
                case "Sweep" -> sweep = smoothed(sweep, young ? Double.NaN : heapBytes / ms(gc, i));
                case "EvacuateSpace" ->
                    evacuate = smoothed(
                            evacuate, (survival * youngBytes + (young ? 0 : amount(gc.collectSetBytes))) / ms(gc, i));
                case "UpdateReference" -> updateReference = smoothed(updateReference, heapBytes / ms(gc, i));
                case "ClearNativeObject" -> clearNative = smoothed(clearNative, amount(gc.nativeBindings) / ms(gc, i));
                default -> {}
            }
        }
    }

    private static double ms(FlatEvent gc, int phase) {
        return gc.phaseNs[phase] == 0 ? Double.NaN : Rates.millis(gc.phaseNs[phase]);
    }

    private static double amount(long value) {
        return value == UNKNOWN ? Double.NaN : (double) value;
    }

    private static double smoothed(double soFar, double latest) {
        if (Double.isNaN(latest)) {
            return soFar;
        }
        return Double.isNaN(soFar) ? latest : (soFar + latest) / 2;
    }

    GcSpeeds toRecord() {
        return new GcSpeeds(
                known(mark),
                known(latestMark),
                known(sweep),
                known(evacuate),
                known(updateReference),
                known(clearNative));
    }

    private static @Nullable Double known(double speed) {
        return Double.isNaN(speed) ? null : speed;
    }
}
