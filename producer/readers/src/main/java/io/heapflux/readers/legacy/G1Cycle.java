package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.Cycle;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Pause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The marking cycle that G1 has under way. No line closes one, so it ends with its cleanup pause or its abort. */
final class G1Cycle {
    private final Output output;

    private @Nullable Cycle open;
    private @Nullable String cause;
    private long startNs = NONE;
    private boolean announced;
    private boolean overtaken;

    G1Cycle(Output output) {
        this.output = output;
    }

    void beforeCollection(PauseRecord record, Line line) {
        if (record.initialMark) {
            // JDK 6 does not always log an abort.
            if (overtaken) {
                close(line);
            }
            open = null;
            announced = true;
            cause = record.cause;
            startNs = output.nowNs();
        }
        overtaken |= (announced || open != null) && record.kind() == GcKind.full;
    }

    /** Returns the event of a pause, which the caller must send before it closes the cycle. */
    Pause pause(PauseRecord record, long durationNs) {
        return cycle(record.gcId)
                .addPause(record.label.equals(Label.G1_REMARK) ? "Pause Remark" : "Pause Cleanup", durationNs);
    }

    void phase(String name, long durationNs, long gcId) {
        if (announced || open != null) {
            cycle(gcId).addPhase(name, durationNs);
        }
    }

    void abort(long gcId, Line line) {
        if (announced || open != null) {
            cycle(gcId);
            overtaken = true;
            close(line);
        }
    }

    void close(Line line) {
        if (announced || open != null) {
            GcCollection collection = cycle(NONE).end("Concurrent Cycle", output.nowNs());
            collection.setFreedBytes(0L);
            collection.setFailures(overtaken ? List.of("Concurrent Mark Abort") : List.of());
            output.add(collection, output.nowNs(), line.origin());
        }
        open = null;
        cause = null;
        startNs = NONE;
        announced = false;
        overtaken = false;
    }

    /** The cycle has a GC id of its own, which the pause that starts it does not show. */
    private Cycle cycle(long gcId) {
        if (open == null) {
            open = new Cycle(gcId, GcKind.concurrent, cause);
            open.startNs = startNs;
        }
        return open;
    }
}
