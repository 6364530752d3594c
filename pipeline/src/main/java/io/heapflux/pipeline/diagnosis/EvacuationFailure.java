package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A collection had no room for what survived, or memory ran out before a concurrent one was done. */
final class EvacuationFailure extends Happening {
    /** How the runtimes' words for it begin. G1's {@code Evacuation Failure: Pinned} is no lack of room. */
    private static final List<String> WORDS = List.of(
            "evacuation failure",
            "to-space",
            "promotion fail",
            "concurrent mode failure",
            "aborted collection",
            "failed tenure");

    private static final String PINNED = "Evacuation Failure: Pinned";

    EvacuationFailure() {
        super(Threshold.FAILURE_TIMES, Threshold.FAILURE_CLEAR);
    }

    static @Nullable String failureOf(FlatEvent event) {
        if (event.body != Body.COLLECTION) {
            return null;
        }
        for (int i = 0; i < event.failureCount; i++) {
            for (int word = 0; word < WORDS.size(); word++) {
                if (begins(event.failures[i], WORDS.get(word)) && !event.failures[i].equals(PINNED)) {
                    return event.failures[i];
                }
            }
        }
        return event.kind == GcKind.degenerated ? "degenerated cycle" : null;
    }

    static boolean hasFailure(FlatEvent gc, String word) {
        for (int i = 0; i < gc.failureCount; i++) {
            if (begins(gc.failures[i], word)) {
                return true;
            }
        }
        return false;
    }

    private static boolean begins(String failure, String word) {
        return failure.regionMatches(true, 0, word, 0, word.length());
    }

    @Override
    boolean happened(Moment now) {
        // For Serial it is an ordinary way to find that the old generation is due.
        return failureOf(now.event) != null
                && !"Serial".equals(now.run.collector())
                && !ExplicitGc.isRequested(now.event);
    }

    @Override
    String describe(Moment now, List<Figure> figures) {
        return "ran out of room (" + failureOf(now.event) + ")" + andPaused(now.event);
    }
}
