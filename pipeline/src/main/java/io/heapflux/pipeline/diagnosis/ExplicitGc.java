package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;
import java.util.Set;

/** Code or a tool asked for a collection of the whole heap. */
final class ExplicitGc extends Happening {
    private static final Set<String> CAUSES = Set.of(
            "System.gc()",
            "System",
            "Diagnostic Command",
            "Heap Inspection Initiated GC",
            "Heap Dump Initiated GC",
            "JvmtiEnv ForceGarbageCollection",
            "explicit",
            "Explicit",
            "testing",
            "Trigger by JS",
            "Externally triggered");

    ExplicitGc() {
        super(Threshold.EXPLICIT_TIMES, Threshold.EXPLICIT_CLEAR);
    }

    static boolean isRequested(FlatEvent event) {
        return event.cause != null && CAUSES.contains(event.cause);
    }

    @Override
    boolean happened(Moment now) {
        // One request may also start a young collection.
        return now.event.body == Body.COLLECTION && now.event.kind != GcKind.young && isRequested(now.event);
    }

    @Override
    String describe(Moment now, List<Figure> figures) {
        return "ran because code or a tool asked for it" + andPaused(now.event);
    }
}
