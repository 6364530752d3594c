package io.heapflux.readers.legacy;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out a collection's spaces and survival. A record gives the heap and one generation, so the other is the rest. */
final class HeapSizes {
    private final Banner banner;

    // A record gives only the committed sizes afterwards, which hold until the next collection.
    private @Nullable Usage lastHeap;
    private @Nullable Usage lastYoung;
    private @Nullable Usage lastOld;
    private @Nullable String youngName;
    private @Nullable String oldName;

    HeapSizes(Banner banner) {
        this.banner = banner;
    }

    boolean sawGenerations() {
        return lastYoung != null;
    }

    void describe(GcCollection collection, PauseRecord record) {
        List<Space> spaces = new ArrayList<>(4);
        collection.setSpaces(spaces);
        Usage heap = record.heap;
        if (heap == null) {
            return;
        }
        describeHeap(collection, heap);
        Usage young = record.young == null ? null : record.young.getUsage();
        Usage old = record.old == null ? null : record.old.getUsage();
        youngName = record.young == null ? youngName : record.young.getName();
        oldName = record.old == null ? oldName : record.old.getName();
        if (old == null) {
            old = young == null ? null : rest(heap, young);
        } else if (young == null) {
            young = rest(heap, old);
        } else if (banner.collector != Collector.PARALLEL) {
            // The generations were collected in turn, and each bracket shows only its own step.
            old.setUsedBeforeBytes(rest(heap, young).getUsedBeforeBytes());
            young.setUsedAfterBytes(rest(heap, old).getUsedAfterBytes());
        }
        if (young != null && old != null) {
            lastYoung = carryCommitted(lastYoung, young);
            lastOld = carryCommitted(lastOld, old);
            spaces.add(new Space(name(youngName, "DefNew", "PSYoungGen", "ParNew"), Generation.young, young));
            spaces.add(new Space(name(oldName, "Tenured", "ParOldGen", "CMS"), Generation.old, old));
            describeSurvival(collection, young, old);
        }
        if (record.classes != null) {
            spaces.add(record.classes);
        }
    }

    void describeHeap(GcCollection collection, Usage heap) {
        collection.setHeap(track(heap));
        collection.setFreedBytes(freed(heap));
    }

    /** G1 rounds its sizes, and counts Eden and the survivors in whole regions. */
    void describeG1(GcCollection collection, Usage heap, Usage eden, Usage survivors) {
        describeHeap(collection, heap);
        survivors.setCommittedBeforeBytes(survivors.getUsedBeforeBytes());
        survivors.setCommittedAfterBytes(survivors.getUsedAfterBytes());
        Usage old = rest(rest(heap, eden), survivors);
        // Eden's size is only a target, which need not fit beside the old regions.
        old.setCommittedBeforeBytes(atLeast(old.getCommittedBeforeBytes(), old.getUsedBeforeBytes()));
        old.setCommittedAfterBytes(atLeast(old.getCommittedAfterBytes(), old.getUsedAfterBytes()));
        lastYoung = eden;
        collection.setSpaces(new ArrayList<>(List.of(
                new Space("Eden", Generation.young, eden),
                new Space("Survivor", Generation.young, survivors),
                new Space("Old", Generation.old, old))));
        describeSurvival(collection, survivors, old);
        collection.setSurvivalEstimated(collection.getKind() == GcKind.young);
    }

    /** Completes the heap's sizes from those of the pause before. */
    Usage track(Usage heap) {
        lastHeap = carryCommitted(lastHeap, heap);
        return heap;
    }

    /** A failed evacuation can leave more in use than before. It freed nothing. */
    static @Nullable Long freed(Usage usage) {
        return less(usage.getUsedBeforeBytes(), usage.getUsedAfterBytes());
    }

    static @Nullable Long less(@Nullable Long whole, @Nullable Long part) {
        return whole == null || part == null ? null : Math.max(0, whole - part);
    }

    private static @Nullable Long atLeast(@Nullable Long value, @Nullable Long floor) {
        return value == null || floor == null ? value : Long.valueOf(Math.max(value, floor));
    }

    private static void describeSurvival(GcCollection collection, Usage young, Usage old) {
        if (collection.getKind() == GcKind.young) {
            collection.setCopiedBytes(young.getUsedAfterBytes());
            collection.setPromotedBytes(less(old.getUsedAfterBytes(), old.getUsedBeforeBytes()));
        }
    }

    private static Usage rest(Usage whole, Usage part) {
        return new Usage(
                less(whole.getUsedBeforeBytes(), part.getUsedBeforeBytes()),
                less(whole.getUsedAfterBytes(), part.getUsedAfterBytes()),
                less(whole.getCommittedBeforeBytes(), part.getCommittedBeforeBytes()),
                less(whole.getCommittedAfterBytes(), part.getCommittedAfterBytes()));
    }

    private static Usage carryCommitted(@Nullable Usage previous, Usage usage) {
        Long committed = previous == null ? null : previous.getCommittedAfterBytes();
        Long used = usage.getUsedBeforeBytes();
        if (usage.getCommittedBeforeBytes() == null && committed != null && used != null && committed >= used) {
            usage.setCommittedBeforeBytes(committed);
        }
        return usage;
    }

    private String name(@Nullable String logged, String serial, String parallel, String cms) {
        if (logged != null) {
            return logged;
        }
        return switch (banner.collector) {
            case PARALLEL -> parallel;
            case CMS -> cms;
            default -> serial;
        };
    }
}
