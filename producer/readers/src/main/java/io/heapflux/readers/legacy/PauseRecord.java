package io.heapflux.readers.legacy;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.hotspot.Cycle;
import io.heapflux.readers.hotspot.Title;
import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What stands between a pause's opening bracket and its closing time. */
final class PauseRecord {
    static final String PROMOTION_FAILED = "Promotion failed";
    static final String TO_SPACE_EXHAUSTED = "To-space exhausted";
    static final String CONCURRENT_MODE_FAILURE = "Concurrent Mode Failure";
    static final String FINAL_REMARK = "CMS Final Remark";

    private static final Keywords<String> NOTES = Keywords.of(
            "young)",
            "mixed)",
            "partial)",
            "initial-mark)",
            "to-space ",
            "promotion failed)",
            "concurrent mode failure)");

    final Label label;
    final long gcId;
    final long startNs;
    final List<Phase> phases = new ArrayList<>();
    final List<String> failures = new ArrayList<>();

    @Nullable
    String cause;

    /** The pause that this one lies in. */
    @Nullable
    PauseRecord outer;

    @Nullable
    Usage heap;

    @Nullable
    Space young;

    @Nullable
    Space old;

    @Nullable
    Space classes;

    /** What it is called, if it is a step of Shenandoah. */
    @Nullable
    Title step;

    /** The heap is given as one size, not as a change. */
    boolean onlyMarks;

    boolean collectsOld;
    boolean mixed;
    boolean initialMark;
    boolean remark;
    boolean hasInner;

    PauseRecord(Label label, long gcId, long startNs) {
        this.label = label;
        this.gcId = gcId;
        this.startNs = startNs;
    }

    /** Reads a note in parentheses, and returns whether it is one that says what kind of pause this is. */
    boolean readNote(Line line, int open) {
        String note = NOTES.at(line, open + 1);
        if (note == null) {
            return false;
        }
        switch (note) {
            case "mixed)", "partial)" -> mixed = true;
            case "initial-mark)" -> initialMark = true;
            case "to-space " -> fail(TO_SPACE_EXHAUSTED);
            case "promotion failed)" -> fail(PROMOTION_FAILED);
            case "concurrent mode failure)" -> {
                collectsOld = true;
                fail(CONCURRENT_MODE_FAILURE);
            }
            default -> {}
        }
        return true;
    }

    /** Takes a bracket that only CMS's initial mark or remark has, with the old generation's occupancy if it gives it. */
    void markCms(Label mark, @Nullable Usage occupancy) {
        initialMark |= mark.text().endsWith("initial-mark");
        remark = !initialMark;
        if (occupancy != null && !collectsOld) {
            old = new Space("CMS", Generation.old, occupancy);
        }
    }

    /** Returns whether this is an unfinished record once more, as where two copies of a growing log were joined. */
    boolean repeats(PauseRecord unfinished) {
        return startNs != NONE && startNs == unfinished.startNs && label.equals(unfinished.label);
    }

    void fail(String failure) {
        if (!failures.contains(failure)) {
            failures.add(failure);
        }
    }

    void addPhase(String name, long durationNs) {
        if (phases.size() < Cycle.MAX_PHASES) {
            phases.add(new Phase(name, durationNs));
        }
    }

    void setSizes(Label space, Usage usage) {
        switch (space.role()) {
            case YOUNG -> young = new Space(space.text(), Generation.young, usage);
            case OLD -> old = new Space(space.text(), Generation.old, usage);
            default -> classes = classSpace(space, usage);
        }
    }

    /** The brackets behind Metaspace hold its reserved size, not the committed one. */
    static Space classSpace(Label space, Usage usage) {
        if (space.text().equals("Metaspace")) {
            usage.setCommittedAfterBytes(null);
        }
        return new Space(space.text(), Generation.other, usage);
    }

    /** Returns the name that the unified log has for such a collection, so that a fleet's JDKs can be compared. */
    String name() {
        if (!label.equals(Label.G1_PAUSE)) {
            return kind() == GcKind.full ? "Pause Full" : "Pause Young";
        }
        return mixed ? "Pause Young (Mixed)" : initialMark ? "Pause Young (Concurrent Start)" : "Pause Young (Normal)";
    }

    /** Returns whether nothing has been promoted yet, as before a JVM's first GC. */
    boolean findsOldEmpty() {
        return heap != null
                && young != null
                && Objects.equals(heap.getUsedBeforeBytes(), young.getUsage().getUsedBeforeBytes());
    }

    boolean isCmsPause() {
        return label.equals(Label.GC) && !collectsOld && (onlyMarks || initialMark || remark);
    }

    /** The label can mislead both ways: JDK 6 calls the young pause that starts an explicit CMS cycle a full GC. */
    GcKind kind() {
        if (collectsOld || (label.equals(Label.FULL_GC) && young == null)) {
            return GcKind.full;
        }
        return mixed ? GcKind.mixed : GcKind.young;
    }
}
