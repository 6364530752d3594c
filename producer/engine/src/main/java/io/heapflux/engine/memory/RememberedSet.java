package io.heapflux.engine.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * The old slots that may refer to young objects, or to shared ones: a bitmap in each region, and a list of those with
 * bits set. A collection reads only the listed ones, so its pause does not grow with the old generation.
 */
public final class RememberedSet {
    private final List<SlotBitmap> listed = new ArrayList<>();
    private final boolean shared;
    private final IntPredicate isTarget;

    private RememberedSet(boolean shared) {
        this.shared = shared;
        this.isTarget = shared ? Address::isShared : Address::isYoung;
    }

    public static RememberedSet toYoung() {
        return new RememberedSet(false);
    }

    public static RememberedSet toShared() {
        return new RememberedSet(true);
    }

    /** The slow path of the write barrier. Any thread may call it. */
    public void add(Region region, int slot) {
        SlotBitmap bitmap = bitmap(region);
        if (!bitmap.contains(slot)) {
            bitmap.add(slot);
            if (!bitmap.listed) {
                list(bitmap);
            }
        }
    }

    public boolean contains(Region region, int slot) {
        return bitmap(region).contains(slot);
    }

    /** Replaces what each remembered slot holds, and drops the slots that then need no remembering. */
    public synchronized void update(IntUnaryOperator replacement) {
        for (SlotBitmap bitmap : listed) {
            bitmap.listed = bitmap.update(isTarget, replacement);
        }
        listed.removeIf(bitmap -> !bitmap.listed);
    }

    /** Drops the slots that need no remembering, and so lets go of the regions that a sweep has released. */
    public void prune() {
        update(address -> address);
    }

    /** The number of slots that a collection would visit. */
    public synchronized long size() {
        return listed.stream().mapToLong(SlotBitmap::size).sum();
    }

    private SlotBitmap bitmap(Region region) {
        return shared ? region.toShared : region.toYoung;
    }

    private synchronized void list(SlotBitmap bitmap) {
        if (!bitmap.listed) {
            listed.add(bitmap);
            bitmap.listed = true;
        }
    }
}
