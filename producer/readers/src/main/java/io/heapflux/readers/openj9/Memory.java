package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.List;

/** The heap at one moment. What is not the young space is the old one. */
final class Memory {
    private long usedBytes;
    private final long totalBytes;
    private long youngUsedBytes = BAD;
    private long youngTotalBytes = BAD;
    private boolean regions;

    Memory(long freeBytes, long totalBytes) {
        this.totalBytes = totalBytes;
        usedBytes = Math.max(0, totalBytes - freeBytes);
    }

    /** Names a part of the heap. */
    void describe(String type, long free, long total) {
        switch (type) {
            case "nursery", "eden" -> {
                regions = type.equals("eden");
                youngTotalBytes = Math.min(totalBytes, total);
                youngUsedBytes = Math.min(usedBytes, Math.max(0, youngTotalBytes - free));
            }
            case "survivor" -> {
                // It is empty between scavenges, yet reported as having nothing free.
                long reserved = Math.max(0, Math.min(youngUsedBytes, total - free));
                youngUsedBytes -= reserved;
                usedBytes -= reserved;
            }
            default -> {}
        }
    }

    long usedBytes() {
        return usedBytes;
    }

    long youngUsedBytes() {
        return youngUsedBytes;
    }

    long oldUsedBytes() {
        return usedBytes - Math.max(0, youngUsedBytes);
    }

    Usage heapUntil(Memory after) {
        return new Usage(usedBytes, after.usedBytes, totalBytes, after.totalBytes);
    }

    /** A heap without generations is one old space. */
    List<Space> spacesUntil(Memory after) {
        if (youngUsedBytes == BAD || after.youngUsedBytes == BAD) {
            return youngUsedBytes == after.youngUsedBytes
                    ? List.of(new Space("tenure", Generation.old, heapUntil(after)))
                    : List.of();
        }
        Usage young = new Usage(youngUsedBytes, after.youngUsedBytes, youngTotalBytes, after.youngTotalBytes);
        Usage old = new Usage(
                oldUsedBytes(),
                after.oldUsedBytes(),
                totalBytes - youngTotalBytes,
                after.totalBytes - after.youngTotalBytes);
        return List.of(
                new Space(regions ? "eden" : "nursery", Generation.young, young),
                new Space(regions ? "other regions" : "tenure", Generation.old, old));
    }
}
