package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The heap tables of one ZGC cycle. A major cycle has a set for each generation that it collects. */
final class ZgcTables {
    private static final Keywords<String> ROWS = Keywords.of(
            "Capacity:",
            "Used:",
            "Live:",
            "Reclaimed:",
            "Promoted:",
            "Young Generation Statistics:",
            "Old Generation Statistics:");
    private static final int MARK_START = 0;
    private static final int MARK_END = 1;
    private static final int RELOCATE_END = 3;

    private final Numbers numbers = new Numbers();
    private final long[] columns = new long[RELOCATE_END + 1];

    private boolean inGenerationTable;
    private long committedBefore = BAD;
    private long committedAfter = BAD;
    private long reclaimed = BAD;
    private long youngLive = BAD;
    private long promoted = BAD;
    private @Nullable Usage young;
    private @Nullable Usage old;

    static boolean isRow(Line line, int message) {
        return ROWS.standAt(line, line.skipSpaces(message));
    }

    /** Takes a row, with the letter of the generation whose table it is in. */
    boolean read(Line line, int message, int generation) {
        int label = line.skipSpaces(message);
        if (line.endsWith("Statistics:")) {
            inGenerationTable = true;
            return true;
        }
        readColumns(line, line.indexOf(':', label) + 1);
        long last = columns[RELOCATE_END];
        if (last == BAD) {
            return false;
        }
        switch (line.at(label)) {
            case 'C' -> {
                inGenerationTable = false;
                committedBefore = committedBefore == BAD ? columns[MARK_START] : committedBefore;
                committedAfter = last;
            }
            case 'R' -> reclaimed = Math.max(0, reclaimed) + last;
            case 'P' -> promoted = last;
            case 'L' -> youngLive = generation == 'y' ? columns[MARK_END] : youngLive;
            default -> readUsed(generation);
        }
        return true;
    }

    /** Fills in the sizes. Before less after would not be the bytes freed: threads allocate during the cycle. */
    void describe(GcCollection collection, Figures summary) {
        collection.setHeap(new Usage(
                summary.usedBefore, summary.usedAfter, Figures.known(committedBefore), Figures.known(committedAfter)));
        collection.setFreedBytes(Figures.known(reclaimed));
        List<Space> spaces = new ArrayList<>(2);
        if (young != null) {
            spaces.add(new Space("Young", Generation.young, young));
        }
        if (old != null) {
            spaces.add(new Space("Old", Generation.old, old));
        }
        collection.setSpaces(spaces);
        if (collection.getKind() == GcKind.young && young != null && youngLive != BAD && promoted != BAD) {
            collection.setCopiedBytes(Math.max(0, youngLive - promoted));
            collection.setPromotedBytes(promoted);
        }
    }

    private void readUsed(int generation) {
        if (!inGenerationTable) {
            return;
        }
        Usage usage = new Usage(Figures.known(columns[MARK_START]), columns[RELOCATE_END], null, null);
        if (generation == 'O') {
            old = usage;
        } else if (young == null) {
            young = usage;
        } else {
            young.setUsedAfterBytes(usage.getUsedAfterBytes());
        }
    }

    /** A cell is a dash, or a size and a percentage. */
    private void readColumns(Line line, int from) {
        int index = from;
        for (int column = 0; column < columns.length; column++) {
            index = line.skipSpaces(index);
            columns[column] = numbers.bytes(line, index);
            int close = columns[column] == BAD ? index : line.indexOf(')', index);
            index = close < 0 ? line.end() : close + 1;
        }
    }
}
