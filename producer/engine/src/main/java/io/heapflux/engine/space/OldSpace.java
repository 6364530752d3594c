package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.Region;
import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.Bracket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/** Objects placed as ART's RosAlloc places them: in runs of slots up to 2 KB, and on whole pages above. */
public final class OldSpace implements SweptSpace {
    private record LargeObject(int address, int pages) {}

    private final String name;
    private final Memory memory;
    private final PageMap pages;
    private final List<Run> runs = new ArrayList<>();
    private final List<LargeObject> largeObjects = new ArrayList<>();

    /** By bracket. */
    private final List<ArrayDeque<Run>> runsWithRoom = new ArrayList<>();

    private long usedBytes;
    private long runsSearched;

    public OldSpace(String name, Memory memory) {
        this.name = name;
        this.memory = memory;
        this.pages = new PageMap(memory);
        for (int bracket = 0; bracket < Brackets.COUNT; bracket++) {
            runsWithRoom.add(new ArrayDeque<>());
        }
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

    /** The runs and regions that allocation has looked at so far. */
    public long searchCount() {
        return runsSearched + pages.regionsSearched();
    }

    /**
     * Lists the objects of each bracket's sparsest runs, as many runs as the free slots of the others can take in. So
     * moving them needs no new page. Call it just after a sweep; those runs take no object until the next one.
     */
    public void chooseSparseRuns(IntConsumer chosen) {
        for (int bracket = 0; bracket < Brackets.COUNT; bracket++) {
            ArrayDeque<Run> withRoom = runsWithRoom.get(bracket);
            List<Run> sparseFirst = new ArrayList<>(withRoom);
            sparseFirst.sort(Comparator.comparingInt(Run::usedSlots));
            int slots = Brackets.slotsPerRun(bracket);
            long freeSlots = sparseFirst.stream()
                    .mapToLong(run -> slots - run.usedSlots())
                    .sum();
            int spareRuns = (int) (freeSlots / slots);
            sparseFirst.subList(0, spareRuns).forEach(run -> run.forEachObject(chosen));
            withRoom.clear();
            withRoom.addAll(sparseFirst.subList(spareRuns, sparseFirst.size()));
        }
    }

    /** Does the same for whole regions, so that they can go back to the host. Not every object is sure to fit. */
    public void chooseSparseRegions(IntConsumer chosen) {
        if (pages.closeSparseRegions()) {
            runsWithRoom.forEach(withRoom -> withRoom.removeIf(run -> pages.isClosed(run.start())));
            // Large objects go first, while the long gaps are still there.
            largeObjects.stream()
                    .mapToInt(LargeObject::address)
                    .filter(pages::isClosed)
                    .forEach(chosen);
            runs.stream().filter(run -> pages.isClosed(run.start())).forEach(run -> run.forEachObject(chosen));
        }
    }

    /** The runs and pages of these spaces together. */
    public static AllocatorSnapshot snapshot(List<OldSpace> spaces) {
        long[] runs = new long[Brackets.COUNT];
        long[] usedSlots = new long[Brackets.COUNT];
        long largeObjects = 0;
        long largePages = 0;
        long emptyPages = 0;
        long releasedPages = 0;
        for (OldSpace space : spaces) {
            for (Run run : space.runs) {
                runs[run.bracket()]++;
                usedSlots[run.bracket()] += run.usedSlots();
            }
            largeObjects += space.largeObjects.size();
            largePages +=
                    space.largeObjects.stream().mapToLong(LargeObject::pages).sum();
            emptyPages += space.pages.emptyPages();
            releasedPages += space.pages.releasedPages();
        }
        List<Bracket> brackets = new ArrayList<>();
        for (int bracket = 0; bracket < Brackets.COUNT; bracket++) {
            brackets.add(Brackets.describe(bracket, runs[bracket], usedSlots[bracket]));
        }
        return new AllocatorSnapshot(
                Brackets.PAGE_BYTES, brackets, largeObjects, largePages, emptyPages, releasedPages);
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
        } else {
            runsSearched++;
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
