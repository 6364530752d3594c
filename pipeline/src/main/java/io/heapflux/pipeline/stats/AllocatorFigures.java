package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.results.AllocatorStats;
import io.heapflux.schemas.results.AllocatorTotals;
import io.heapflux.schemas.results.BracketStats;
import org.jspecify.annotations.Nullable;

/** Works out an allocator snapshot, with the totals as ART's RosAlloc dump has them. */
public final class AllocatorFigures {
    private AllocatorFigures() {}

    public static AllocatorTotals totals(AllocatorSnapshot snapshot) {
        long pageBytes = snapshot.getPageBytes();
        long largeBytes = snapshot.getLargeObjectPages() * pageBytes;
        long totalBytes = largeBytes;
        long usedBytes = largeBytes;
        long metadataBytes = 0;
        for (Bracket bracket : snapshot.getBrackets()) {
            totalBytes += bracket.getPages() * pageBytes;
            usedBytes += bracket.getUsedSlots() * bracket.getSlotBytes();
            metadataBytes += bracket.getMetadataBytes();
        }
        return new AllocatorTotals(
                totalBytes,
                metadataBytes,
                usedBytes,
                snapshot.getLargeObjects(),
                largeBytes,
                snapshot.getEmptyPages() == null ? null : snapshot.getEmptyPages() * pageBytes,
                snapshot.getReleasedPages() == null ? null : snapshot.getReleasedPages() * pageBytes,
                share(metadataBytes, totalBytes),
                share(freeSlotBytes(snapshot), totalBytes));
    }

    public static long freeSlotBytes(AllocatorSnapshot snapshot) {
        long bytes = 0;
        for (Bracket bracket : snapshot.getBrackets()) {
            bytes += (bracket.getSlots() - bracket.getUsedSlots()) * bracket.getSlotBytes();
        }
        return bytes;
    }

    static AllocatorStats stats(AllocatorSnapshot snapshot) {
        return new AllocatorStats(
                snapshot.getPageBytes(),
                totals(snapshot),
                snapshot.getBrackets().stream()
                        .map(bracket -> new BracketStats(bracket, share(bracket.getUsedSlots(), bracket.getSlots())))
                        .toList());
    }

    private static @Nullable Double share(long part, long whole) {
        return whole == 0 ? null : part / (double) whole;
    }
}
