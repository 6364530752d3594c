package io.heapflux.readers.jfr;

import static io.heapflux.readers.jfr.Gc.UNKNOWN;
import static io.heapflux.readers.jfr.Gc.known;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;

/** Gives a run's collections, in their order, the spaces, freed bytes and survival that JFR's summaries allow. */
final class HeapFigures {
    /** Serial and CMS report no generations. Their old one is the heap after a young GC, less its survivors. */
    private long tenuredBytes = UNKNOWN;

    private long oldGrowthInCycle;

    void cycleStarts() {
        oldGrowthInCycle = 0;
    }

    /** Forgets what the last collection left, as the heap has changed unseen. */
    void loseTrack() {
        tenuredBytes = UNKNOWN;
    }

    void describe(Gc gc, GcCollection collection, boolean isCycle) {
        List<Space> spaces = new ArrayList<>(4);
        collection.setSpaces(spaces);
        if (gc.before.used == UNKNOWN || gc.after.used == UNKNOWN) {
            loseTrack();
            return;
        }
        collection.setHeap(usage(gc.before.used, gc.after.used, gc.before.committed, gc.after.committed));
        boolean hasGenerations = gc.before.eden != UNKNOWN && gc.after.eden != UNKNOWN;
        if (isCycle) {
            // Threads allocate during a cycle, so the heap's change is not what it freed. G1's old regions come close.
            if (hasGenerations) {
                collection.setHeap(null);
                collection.setFreedBytes(Math.max(0, gc.before.old() + oldGrowthInCycle - gc.after.old()));
            }
            loseTrack();
            return;
        }
        collection.setFreedBytes(Math.max(0, gc.before.used - gc.after.used));
        if (!hasGenerations) {
            describeByAges(gc, collection, spaces);
        } else if (gc.after.oldCommitted == UNKNOWN) {
            describeG1(gc, collection, spaces);
        } else {
            describeParallel(gc, collection, spaces);
        }
        if (gc.before.metaspace != UNKNOWN && gc.after.metaspace != UNKNOWN) {
            Usage metaspace = usage(
                    gc.before.metaspace, gc.after.metaspace, gc.before.metaspaceCommitted, gc.after.metaspaceCommitted);
            spaces.add(new Space("Metaspace", Generation.other, metaspace));
        }
    }

    private void describeG1(Gc gc, GcCollection collection, List<Space> spaces) {
        Gc.Sizes before = gc.before;
        Gc.Sizes after = gc.after;
        spaces.add(new Space(
                "Eden", Generation.young, usage(before.eden, after.eden, before.edenCommitted, after.edenCommitted)));
        spaces.add(new Space(
                "Survivor", Generation.young, usage(before.survivor, after.survivor, before.survivor, after.survivor)));
        spaces.add(new Space("Old", Generation.old, usage(before.old(), after.old(), UNKNOWN, UNKNOWN)));
        oldGrowthInCycle += after.old() - before.old();
        if (collection.getKind() == GcKind.young) {
            // Humongous objects that the pause reclaims hide some of the old regions' growth, but none of its copying.
            long copiedToOld = gc.evacuatedBytes == UNKNOWN ? 0 : gc.evacuatedBytes - after.survivor;
            survived(collection, after.survivor, Math.max(copiedToOld, after.old() - before.old()), true);
        }
    }

    private static void describeParallel(Gc gc, GcCollection collection, List<Space> spaces) {
        Gc.Sizes before = gc.before;
        Gc.Sizes after = gc.after;
        Usage young = usage(
                before.eden + before.survivor,
                after.eden + after.survivor,
                before.edenCommitted + before.survivorCommitted,
                after.edenCommitted + after.survivorCommitted);
        spaces.add(new Space("PSYoungGen", Generation.young, young));
        spaces.add(new Space(
                "ParOldGen",
                Generation.old,
                usage(before.old(), after.old(), before.oldCommitted, after.oldCommitted)));
        if (collection.getKind() == GcKind.young) {
            survived(collection, after.eden + after.survivor, after.old() - before.old(), false);
        }
    }

    private void describeByAges(Gc gc, GcCollection collection, List<Space> spaces) {
        long oldBefore = gc.id == 0 ? 0 : tenuredBytes;
        boolean young = collection.getKind() == GcKind.young;
        if (!young || gc.agedBytes == UNKNOWN || gc.agedBytes > gc.after.used) {
            tenuredBytes = collection.getKind() == GcKind.full ? gc.after.used : UNKNOWN;
            return;
        }
        tenuredBytes = gc.after.used - gc.agedBytes;
        // A sweep, or young objects that a full GC found no room for, make the old generation seem to shrink.
        if (oldBefore != UNKNOWN && oldBefore <= Math.min(tenuredBytes, gc.before.used)) {
            boolean cms = gc.algorithm.equals("ParNew");
            spaces.add(new Space(
                    gc.algorithm, Generation.young, usage(gc.before.used - oldBefore, gc.agedBytes, UNKNOWN, UNKNOWN)));
            spaces.add(new Space(
                    cms ? "CMS" : "Tenured", Generation.old, usage(oldBefore, tenuredBytes, UNKNOWN, UNKNOWN)));
            survived(collection, gc.agedBytes, tenuredBytes - oldBefore, true);
        }
    }

    private static void survived(GcCollection collection, long copiedBytes, long promotedBytes, boolean estimated) {
        collection.setCopiedBytes(copiedBytes);
        collection.setPromotedBytes(Math.max(0, promotedBytes));
        collection.setSurvivalEstimated(estimated);
    }

    private static Usage usage(long usedBefore, long usedAfter, long committedBefore, long committedAfter) {
        return new Usage(usedBefore, usedAfter, known(committedBefore), known(committedAfter));
    }
}
