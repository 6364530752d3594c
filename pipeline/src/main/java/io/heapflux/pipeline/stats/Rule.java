package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.Severity;
import java.util.Locale;

/** The rules that raise alerts, each with the severity that it has unless the configuration gives another. */
public enum Rule {
    LONG_GC(Severity.warning),
    GC_OVERHEAD(Severity.warning),
    GC_STORM(Severity.warning),
    HEAP_EXHAUSTION(Severity.critical),
    LEAK(Severity.warning),
    PREMATURE_PROMOTION(Severity.notice),
    FRAGMENTATION(Severity.notice),
    ALLOCATION_STALLS(Severity.warning),
    EVACUATION_FAILURE(Severity.notice),
    EXPLICIT_GC(Severity.notice),
    CPU_STARVED(Severity.notice),
    SILENT(Severity.warning),
    OUTLIER(Severity.notice);

    private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');
    final Severity severity;

    Rule(Severity severity) {
        this.severity = severity;
    }

    /** Returns its name in alerts and in the configuration. */
    public String id() {
        return id;
    }
}
