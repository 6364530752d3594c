package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the phases, spaces and failures that a detailed log gives before the line that ends a collection. */
final class PauseDetails {
    private static final String METASPACE = "Metaspace: ";
    private static final String TO_SPACE_EXHAUSTED = "To-space exhausted";
    private static final String PROMOTION_FAILED = "Promotion failed";
    private static final Keywords<String> REMARKS = Keywords.of(METASPACE, TO_SPACE_EXHAUSTED, PROMOTION_FAILED);
    private static final Keywords<String> FULL_GC_PHASES = Keywords.of(
            "Phase ",
            "Marking Phase",
            "Summary Phase",
            "Forward",
            "Adjust Roots",
            "Adjust Pointers",
            "Compaction Phase",
            "Post Compact");

    private final TextCache<String> names;
    private final Numbers numbers = new Numbers();
    private final Figures figures = new Figures();
    private final Generations generations;
    private final G1Regions regions;

    private long gcId = NONE;
    private List<Phase> phases = new ArrayList<>();
    private @Nullable Usage metaspace;
    private @Nullable String failure;

    PauseDetails(Header header, TextCache<String> names) {
        this.names = names;
        this.generations = new Generations(header);
        this.regions = new G1Regions(header);
    }

    /** Returns whether the line was such a detail. */
    boolean read(Line line, long lineGcId, int message) {
        if (line.at(message) == ' ') {
            // G1's phases are indented by two, and their parts by more.
            return line.at(message + 1) == ' ' && line.at(message + 2) != ' ' && readPhase(line, lineGcId, message + 2);
        }
        String remark = REMARKS.at(line, message);
        if (remark != null) {
            return readRemark(line, lineGcId, remark, message + remark.length());
        } else if (G1Regions.isRow(line, message)) {
            select(lineGcId);
            return regions.read(line, message);
        } else if (Generations.isRow(line, message)) {
            select(lineGcId);
            return generations.read(line, message);
        }
        return FULL_GC_PHASES.standAt(line, message) && readPhase(line, lineGcId, message);
    }

    private boolean readRemark(Line line, long lineGcId, String remark, int end) {
        if (remark.equals(METASPACE)) {
            return readMetaspace(line, lineGcId, end);
        }
        boolean failed = remark.equals(TO_SPACE_EXHAUSTED) || end == line.end();
        failure = failed ? remark : failure;
        return failed;
    }

    void promotionFailed() {
        failure = PROMOTION_FAILED;
    }

    /** Reads {@code User=0.01s Sys=0.00s Real=0.01s}, and returns whether it was whole. */
    boolean readCpu(Line line, long lineGcId, int message, RunOutput output) {
        long userNs = numbers.nanos(line, message + "User=".length());
        long systemNs = numbers.nanos(line, numbers.next() + " Sys=".length());
        long realNs = numbers.nanos(line, numbers.next() + " Real=".length());
        if (userNs == BAD || systemNs == BAD || realNs == BAD) {
            return false;
        }
        output.addCpu(lineGcId, new CpuTime(userNs, systemNs, realNs));
        return true;
    }

    /** Moves what was gathered under this id into the collection. */
    void describe(GcCollection collection, long collectionId) {
        select(collectionId);
        List<Space> spaces = new ArrayList<>(6);
        regions.describe(collection, spaces);
        generations.describe(collection, spaces);
        if (metaspace != null) {
            spaces.add(new Space("Metaspace", Generation.other, metaspace));
        }
        collection.setSpaces(spaces);
        collection.setPhases(phases);
        phases = new ArrayList<>();
        if (failure != null) {
            List<String> failures = new ArrayList<>(collection.getFailures());
            failures.add(failure);
            collection.setFailures(failures);
            failure = null;
        }
        select(NONE);
    }

    /** Details under another id belong to a collection whose last line was lost. */
    private void select(long id) {
        if (id != gcId) {
            gcId = id;
            phases.clear();
            metaspace = null;
            regions.clear();
            generations.clear();
        }
    }

    private boolean readPhase(Line line, long lineGcId, int name) {
        int space = line.lastIndexOf(' ', name, line.end());
        long durationNs = space > name ? numbers.nanos(line, space + 1) : BAD;
        if (durationNs == BAD || numbers.next() != line.end()) {
            return false;
        }
        select(lineGcId);
        if (phases.size() < Cycle.MAX_PHASES) {
            phases.add(new Phase(names.get(line, name, line.at(space - 1) == ':' ? space - 1 : space), durationNs));
        }
        return true;
    }

    private boolean readMetaspace(Line line, long lineGcId, int sizes) {
        if (!figures.readSizes(line, sizes)) {
            return false;
        }
        // With one bracket, as in early JDK 11, it holds the reserved size and not the committed one.
        figures.committedAfter = figures.committedBefore == BAD ? BAD : figures.committedAfter;
        select(lineGcId);
        metaspace = figures.usage();
        return true;
    }
}
