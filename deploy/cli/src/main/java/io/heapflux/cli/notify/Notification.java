package io.heapflux.cli.notify;

import io.heapflux.schemas.results.Alert;
import java.util.List;

/**
 * An incident as it stands.
 *
 * @param lastMs when its latest alert was written, which for a resolved one is its end
 * @param worst its gravest alert, which gives the service, the rule and the severity
 * @param goneRuns how many of its runs fell silent while their condition held
 * @param instances the first in order of name, out of {@code instanceCount}
 */
record Notification(
        String id,
        boolean resolved,
        long openedMs,
        long lastMs,
        Alert worst,
        int goneRuns,
        List<String> instances,
        int instanceCount) {
    Stage stage() {
        if (resolved) {
            return Stage.RESOLVED;
        }
        return switch (worst.getSeverity()) {
            case critical -> Stage.CRITICAL;
            case warning, notice -> Stage.WARNING;
        };
    }

    Notification asFiring() {
        return !resolved ? this : new Notification(id, false, openedMs, lastMs, worst, 0, instances, instanceCount);
    }
}
