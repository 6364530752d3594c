package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cycles of CMS. As in the JVM's own counter, one counts once it has swept, and not if a full GC took over. */
final class CmsCycles implements Cycles {
    static final String SUMMARY = "Old: ";
    private static final String OLD_GENERATION = "CMS: ";

    private final RunClock clock;
    private final RunOutput output;
    private final Pauses pauses;
    private final Figures summary = new Figures();

    private @Nullable Cycle open;
    private long closedId = NONE;

    /** Where the open cycle ended, once it has swept. */
    private @Nullable Origin swept;

    private long endNs;
    private long oldGrowthBytes;
    private boolean expectsSummaries;

    CmsCycles(RunClock clock, RunOutput output, Pauses pauses) {
        this.clock = clock;
        this.output = output;
        this.pauses = pauses;
    }

    /** Notes that this is a detailed log, in which a line with the old generation's sizes follows each cycle. */
    void expectSummaries() {
        expectsSummaries = true;
    }

    @Override
    public void pause(Line line, long gcId, Title title, Figures figures) {
        Cycle cycle = cycle(gcId);
        if (title.name().equals("Pause Initial Mark")) {
            cycle.startNs = clock.before(figures.durationNs);
        }
        pauses.endCyclePause(line, cycle.addPause(title.name(), figures.durationNs), figures);
    }

    @Override
    public void phase(Line line, long gcId, Title title, Figures figures) {
        if (gcId == closedId) {
            return;
        }
        cycle(gcId).addPhase(title.name(), figures.durationNs);
        boolean reset = title.name().equals("Concurrent Reset");
        if (reset || title.name().equals("Concurrent Sweep")) {
            swept = line.origin();
            endNs = clock.nowNs();
        }
        if (reset && !expectsSummaries) {
            close(null, null);
        }
    }

    @Override
    public boolean detail(Line line, long gcId, int message) {
        if (line.has(message, OLD_GENERATION) && summary.readSizes(line, message + OLD_GENERATION.length())) {
            oldGrowthBytes += summary.usedAfter - summary.usedBefore;
            expectSummaries();
        } else if (line.has(message, SUMMARY) && summary.readSizes(line, message + SUMMARY.length())) {
            if (open != null && open.gcId == gcId) {
                // Other collections change the old generation while the cycle runs.
                close(summary.usage(), Math.max(0, summary.usedBefore + oldGrowthBytes - summary.usedAfter));
            }
            return true;
        }
        return false;
    }

    @Override
    public void beforeCollection(Title title, GcCollection collection) {
        if (open == null || collection.getKind() != GcKind.full || (swept != null && expectsSummaries)) {
            return;
        }
        if (swept == null && "Allocation Failure".equals(title.cause())) {
            List<String> failures = new ArrayList<>(collection.getFailures());
            failures.add("Concurrent Mode Failure");
            collection.setFailures(failures);
        }
        close(null, null);
    }

    @Override
    public void finish() {
        close(null, null);
    }

    private Cycle cycle(long gcId) {
        if (open == null || open.gcId != gcId) {
            if (open != null && swept == null) {
                output.abandon(open);
            }
            close(null, null);
            open = new Cycle(gcId, GcKind.concurrent, null);
            oldGrowthBytes = 0;
        }
        return open;
    }

    private void close(@Nullable Usage old, @Nullable Long freedBytes) {
        if (open != null && swept != null) {
            GcCollection collection = open.end("Concurrent Mark Sweep", endNs);
            collection.setSpaces(old == null ? List.of() : List.of(new Space("CMS", Generation.old, old)));
            collection.setFreedBytes(freedBytes);
            output.add(collection, endNs, swept);
        }
        closedId = open == null ? closedId : open.gcId;
        open = null;
        swept = null;
    }
}
