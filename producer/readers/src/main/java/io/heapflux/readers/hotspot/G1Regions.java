package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Numbers.BAD;
import static java.util.Objects.requireNonNull;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.Arrays;
import java.util.List;

/** G1's spaces, from rows such as {@code Eden regions: 52->0(49)}. A region counts as full, so sizes are estimates. */
final class G1Regions {
    private static final String[] NAMES = {"Eden", "Survivor", "Old", "Humongous", "Archive"};
    private static final String ROW_ENDING = " regions: ";
    private static final Keywords<Integer> ROWS = rows();
    private static final int EDEN = 0;
    private static final int SURVIVOR = 1;
    private static final int OLD = 2;
    private static final int HUMONGOUS = 3;
    private static final long MIN_REGION_BYTES = 1 << 20;
    private static final long MAX_REGION_BYTES = 512 << 20;
    private static final long MAX_REGIONS = 1 << 24;

    private final Header header;
    private final Numbers numbers = new Numbers();
    private final long[] before = new long[NAMES.length];
    private final long[] after = new long[NAMES.length];

    private long edenTarget = BAD;
    private long previousEdenTarget = BAD;
    private long inferredRegionBytes = MIN_REGION_BYTES;

    G1Regions(Header header) {
        this.header = header;
        clear();
    }

    static boolean isRow(Line line, int message) {
        return ROWS.standAt(line, message);
    }

    boolean read(Line line, int message) {
        int row = requireNonNull(ROWS.at(line, message));
        long from = count(line, message + NAMES[row].length() + ROW_ENDING.length());
        long to = line.has(numbers.next(), '-', '>') ? count(line, numbers.next() + 2) : BAD;
        if (from == BAD || to == BAD) {
            return false;
        }
        header.infer(Collector.G1);
        before[row] = from;
        after[row] = to;
        if (row == EDEN) {
            previousEdenTarget = edenTarget;
            edenTarget = count(line, numbers.next() + 1);
        }
        return true;
    }

    void describe(GcCollection collection, List<Space> spaces) {
        if (before[EDEN] == BAD || before[SURVIVOR] == BAD || before[OLD] == BAD) {
            return;
        }
        long regionBytes = regionBytes(collection);
        for (int row = 0; row < NAMES.length; row++) {
            if (before[row] != BAD) {
                spaces.add(space(row, regionBytes));
            }
        }
        // A mixed pause also frees old regions, which hides how much it promoted.
        if (collection.getKind() == GcKind.young) {
            collection.setCopiedBytes(after[SURVIVOR] * regionBytes);
            collection.setPromotedBytes(Math.max(0, after[OLD] - before[OLD]) * regionBytes);
            collection.setSurvivalEstimated(true);
        }
    }

    void clear() {
        Arrays.fill(before, BAD);
    }

    private Space space(int row, long regionBytes) {
        // Eden may grow to its target. Every other space has just the regions that it uses.
        long committedBefore = row == EDEN ? Math.max(before[row], previousEdenTarget) : before[row];
        long committedAfter = row == EDEN ? Math.max(after[row], edenTarget) : after[row];
        Generation generation =
                row <= SURVIVOR ? Generation.young : row <= HUMONGOUS ? Generation.old : Generation.other;
        return new Space(
                NAMES[row],
                generation,
                new Usage(
                        before[row] * regionBytes,
                        after[row] * regionBytes,
                        committedBefore * regionBytes,
                        committedAfter * regionBytes));
    }

    /** Without the header, it is the smallest power of two at which the regions can hold the bytes in use. */
    private long regionBytes(GcCollection collection) {
        if (header.regionBytes != BAD && header.regionBytes <= MAX_REGION_BYTES) {
            return header.regionBytes;
        }
        long regions = 0;
        for (long count : before) {
            regions += Math.max(0, count);
        }
        Usage heap = collection.getHeap();
        Long used = heap == null ? null : heap.getUsedBeforeBytes();
        // The margin covers regions that the rows leave out, such as retained and archive ones.
        while (used != null
                && regions > 0
                && (regions + 2) * inferredRegionBytes * 9 / 8 < used
                && inferredRegionBytes < MAX_REGION_BYTES) {
            inferredRegionBytes *= 2;
        }
        return inferredRegionBytes;
    }

    private static Keywords<Integer> rows() {
        Keywords<Integer> rows = new Keywords<>();
        for (int row = 0; row < NAMES.length; row++) {
            rows.add(NAMES[row].concat(ROW_ENDING), row);
        }
        return rows;
    }

    private long count(Line line, int from) {
        long count = numbers.integer(line, from);
        return count > MAX_REGIONS ? BAD : count;
    }
}
