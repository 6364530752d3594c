package io.heapflux.pipeline.report;

import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.results.AllocatorStats;
import io.heapflux.schemas.results.AllocatorTotals;
import io.heapflux.schemas.results.RunSummary;
import org.jspecify.annotations.Nullable;

/** ART's runtime stats, and the dump of its RosAlloc allocator. */
final class ArtLayout implements RuntimeReport.Layout {
    private static final long KB = 1024;
    private static final long MB = KB * KB;
    private static final long GB = KB * MB;

    @Override
    public String atEnd(RunSummary run) {
        StringBuilder text = new StringBuilder();
        run.getRuntimeStats().forEach((name, value) -> text.append(name + ": " + value + "\n"));
        AllocatorStats allocator = run.getAllocator();
        if (allocator != null) {
            dump(allocator, text);
        }
        return text.toString();
    }

    @Override
    public @Nullable String missing(RunSummary run) {
        return run.getAllocator() == null ? "allocator snapshot, and so no RosAlloc dump" : null;
    }

    private static void dump(AllocatorStats allocator, StringBuilder text) {
        long pageBytes = allocator.getPageBytes();
        text.append("RosAlloc stats:\n");
        for (int i = 0; i < allocator.getBrackets().size(); i++) {
            Bracket bracket = allocator.getBrackets().get(i).getBracket();
            text.append("Bracket " + i + " (" + bracket.getSlotBytes() + "): #runs=" + bracket.getRuns())
                    .append(" #pages=" + counted(bracket.getPages(), pageBytes))
                    .append(" #metadata_bytes=" + size(bracket.getMetadataBytes()))
                    .append(" #slots=" + counted(bracket.getSlots(), bracket.getSlotBytes()))
                    .append(" #used_slots=" + counted(bracket.getUsedSlots(), bracket.getSlotBytes()) + "\n");
        }
        AllocatorTotals totals = allocator.getTotals();
        text.append("Large #allocations=" + totals.getLargeObjects())
                .append(" #pages=" + counted(totals.getLargeObjectBytes() / Math.max(1, pageBytes), pageBytes) + "\n")
                .append("Total #total_bytes=" + size(totals.getTotalBytes()))
                .append(" #metadata_bytes=" + size(totals.getMetadataBytes()))
                .append(" #used_bytes=" + size(totals.getUsedBytes()) + "\n\n");
    }

    private static String counted(long count, long bytesEach) {
        return count + " (" + size(count * bytesEach) + ")";
    }

    static String size(long bytes) {
        if (bytes >= GB) {
            return bytes / GB + "GB";
        }
        if (bytes >= 2 * MB) {
            return bytes / MB + "MB";
        }
        return bytes >= 3 * KB ? bytes / KB + "KB" : bytes + "B";
    }
}
