package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Objects above two thirds of a region. Each is born old in a zeroed region of its own, and never moves. */
public final class HugeSpace implements SweptSpace {
    private final String name;
    private final Memory memory;
    private final List<Region> regions = new ArrayList<>();
    private long usedBytes;
    private long committedBytes;

    public HugeSpace(String name, Memory memory) {
        this.name = name;
        this.memory = memory;
    }

    public static boolean isHuge(int words) {
        return words > Address.REGION_WORDS * 2 / 3;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long usedBytes() {
        return usedBytes;
    }

    @Override
    public long committedBytes() {
        return committedBytes;
    }

    @Override
    public int allocate(int words) {
        Region region = memory.commitOld(words);
        if (region == null) {
            return Address.NULL;
        }
        regions.add(region);
        usedBytes += Address.bytes(words);
        committedBytes += Address.bytes(region.words().length);
        return region.start();
    }

    @Override
    public void sweep() {
        regions.removeIf(this::freeIfDead);
    }

    @Override
    public void forEachObject(IntConsumer visitor) {
        regions.forEach(region -> visitor.accept(region.start()));
    }

    private boolean freeIfDead(Region region) {
        if (region.isMarked(0)) {
            return false;
        }
        usedBytes -= region.forget(0);
        committedBytes -= Address.bytes(region.words().length);
        memory.release(region.number());
        return true;
    }
}
