package io.heapflux.engine.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The old slots that may refer to young objects: a bitmap in each region, and a list of the regions with bits set.
 * A young collection reads only the listed regions, so its pause does not grow with the old generation.
 */
public final class RememberedSet {
    private final List<Region> dirtyRegions = new ArrayList<>();

    /** The slow path of the write barrier. Any thread may call it. */
    public void add(Region region, int slot) {
        if (!region.isRemembered(slot)) {
            region.remember(slot);
            if (!region.dirty) {
                list(region);
            }
        }
    }

    /** Replaces what each remembered slot holds, and drops the slots that then hold no young object. */
    public synchronized void update(IntUnaryOperator replacement) {
        for (Region region : dirtyRegions) {
            region.dirty = update(region, replacement);
        }
        dirtyRegions.removeIf(region -> !region.dirty);
    }

    /** The number of slots that a young collection would visit. */
    public synchronized long size() {
        long size = 0;
        for (Region region : dirtyRegions) {
            for (long bits : region.remembered) {
                size += Long.bitCount(bits);
            }
        }
        return size;
    }

    private synchronized void list(Region region) {
        if (!region.dirty) {
            dirtyRegions.add(region);
            region.dirty = true;
        }
    }

    private static boolean update(Region region, IntUnaryOperator replacement) {
        int[] words = region.words();
        long[] remembered = region.remembered;
        boolean anyKept = false;
        for (int index = 0; index < remembered.length; index++) {
            for (long bits = remembered[index]; bits != 0; bits &= bits - 1) {
                int slot = index * Long.SIZE + Long.numberOfTrailingZeros(bits);
                words[slot] = replacement.applyAsInt(words[slot]);
                if (Address.isYoung(words[slot])) {
                    anyKept = true;
                } else {
                    remembered[index] &= ~(1L << slot);
                }
            }
        }
        return anyKept;
    }
}
