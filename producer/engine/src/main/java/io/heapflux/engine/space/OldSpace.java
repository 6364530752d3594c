package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Promoted objects, placed as ART's RosAlloc places them: in runs of slots up to 2 KB, and on whole pages above. */
public final class OldSpace implements SweptSpace {
    private record LargeObject(int address, int pages) {}

    private final Memory memory;
    private final PageMap pages;
    private final List<Run> runs = new ArrayList<>();
    private final List<LargeObject> largeObjects = new ArrayList<>();

    /** By bracket. */
    private final List<ArrayDeque<Run>> runsWithRoom = new ArrayList<>();

    private long usedBytes;

    public OldSpace(Memory memory) {
        this.memory = memory;
        this.pages = new PageMap(memory);
        for (int bracket = 0; bracket < Brackets.COUNT; bracket++) {
            runsWithRoom.add(new ArrayDeque<>());
        }
    }

    @Override
    public String name() {
        return "OldSpace";
    }

    @Override
    public long usedBytes() {
        return usedBytes;
    }

    @Override
    public long committedBytes() {
        return pages.committedBytes();
    }

    /** The room is not zeroed, and the object must not be huge. */
    @Override
    public int allocate(int words) {
        int bytes = words * Address.WORD_BYTES;
        int address = bytes <= Brackets.LARGEST_BYTES ? allocateSlot(Brackets.of(bytes)) : allocateLarge(words);
        if (address != Address.NULL) {
            usedBytes += bytes;
        }
        return address;
    }

    @Override
    public void sweep() {
        runsWithRoom.forEach(ArrayDeque::clear);
        for (Run run : runs) {
            usedBytes -= run.sweep();
            if (run.isEmpty()) {
                pages.free(run.start(), Brackets.pagesPerRun(run.bracket()));
            } else if (!run.isFull()) {
                runsWithRoom.get(run.bracket()).add(run);
            }
        }
        runs.removeIf(Run::isEmpty);
        largeObjects.removeIf(this::freeIfDead);
        pages.releaseEmptyRegions();
    }

    @Override
    public void forEachObject(IntConsumer visitor) {
        runs.forEach(run -> run.forEachObject(visitor));
        largeObjects.forEach(object -> visitor.accept(object.address()));
    }

    private int allocateSlot(int bracket) {
        ArrayDeque<Run> withRoom = runsWithRoom.get(bracket);
        Run run = withRoom.peek();
        if (run == null) {
            int start = pages.allocate(Brackets.pagesPerRun(bracket));
            if (start == Address.NULL) {
                return Address.NULL;
            }
            run = new Run(memory.region(start), start, bracket);
            runs.add(run);
            withRoom.add(run);
        }
        int address = run.allocate();
        if (run.isFull()) {
            withRoom.remove();
        }
        return address;
    }

    private int allocateLarge(int words) {
        int count = (words + PageMap.PAGE_WORDS - 1) / PageMap.PAGE_WORDS;
        int address = pages.allocate(count);
        if (address != Address.NULL) {
            largeObjects.add(new LargeObject(address, count));
        }
        return address;
    }

    private boolean freeIfDead(LargeObject object) {
        Region region = memory.region(object.address());
        int at = Address.offset(object.address());
        if (region.isMarked(at)) {
            return false;
        }
        usedBytes -= region.forget(at);
        pages.free(object.address(), object.pages());
        return true;
    }
}
