package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two generations of Serial, Parallel and CMS, from rows such as {@code DefNew: 38990K->0K(39296K)}. */
final class Generations {
    private record Row(String name, Generation generation, Collector collector) {}

    private static final Keywords<Row> ROWS = table(
            new Row("DefNew", Generation.young, Collector.SERIAL),
            new Row("Tenured", Generation.old, Collector.SERIAL),
            new Row("PSYoungGen", Generation.young, Collector.PARALLEL),
            new Row("ParOldGen", Generation.old, Collector.PARALLEL),
            new Row("PSOldGen", Generation.old, Collector.PARALLEL),
            new Row("ParNew", Generation.young, Collector.CMS),
            new Row("CMS", Generation.old, Collector.CMS));

    /** One generation in the collection being read. */
    private static final class Sizes {
        @Nullable
        Space space;

        long usedBefore;
        long usedAfter;
        long committedBefore;
        long committedAfter = BAD;
    }

    private final Header header;
    private final Figures figures = new Figures();
    private final Sizes young = new Sizes();
    private final Sizes old = new Sizes();
    private boolean committedIsLogged;

    Generations(Header header) {
        this.header = header;
    }

    static boolean isRow(Line line, int message) {
        return ROWS.standAt(line, message);
    }

    boolean read(Line line, int message) {
        Row row = ROWS.at(line, message);
        if (row == null || !figures.readSizes(line, message + row.name().length() + 2)) {
            return false;
        }
        header.infer(row.collector());
        Sizes sizes = row.generation() == Generation.young ? young : old;
        committedIsLogged = figures.committedBefore != BAD;
        // JDK 11 gives only the size afterwards, which holds until the next collection.
        if (!committedIsLogged && sizes.committedAfter >= figures.usedBefore) {
            figures.committedBefore = sizes.committedAfter;
        }
        sizes.usedBefore = figures.usedBefore;
        sizes.usedAfter = figures.usedAfter;
        sizes.committedBefore = figures.committedBefore;
        sizes.committedAfter = figures.committedAfter;
        sizes.space = new Space(
                row.name(),
                row.generation(),
                new Usage(
                        sizes.usedBefore,
                        sizes.usedAfter,
                        Figures.known(sizes.committedBefore),
                        Figures.known(sizes.committedAfter)));
        return true;
    }

    void describe(GcCollection collection, List<Space> spaces) {
        if (young.space == null || old.space == null) {
            return;
        }
        spaces.add(young.space);
        spaces.add(old.space);
        Usage heap = collection.getHeap();
        if (heap != null && committedIsLogged && young.committedBefore != BAD) {
            heap.setCommittedBeforeBytes(young.committedBefore + old.committedBefore);
        }
        if (collection.getKind() == GcKind.young) {
            collection.setCopiedBytes(young.usedAfter);
            collection.setPromotedBytes(Math.max(0, old.usedAfter - old.usedBefore));
        }
    }

    void clear() {
        young.space = null;
        old.space = null;
    }

    private static Keywords<Row> table(Row... rows) {
        Keywords<Row> table = new Keywords<>();
        for (Row row : rows) {
            table.add(row.name().concat(": "), row);
        }
        return table;
    }
}
