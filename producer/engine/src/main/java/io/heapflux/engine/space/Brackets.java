package io.heapflux.engine.space;

import io.heapflux.schemas.events.Bracket;

/** RosAlloc's 42 slot sizes: 8 to 128 bytes in steps of 8, 144 to 512 in steps of 16, then 1024 and 2048. */
final class Brackets {
    static final int COUNT = 42;
    static final int LARGEST_BYTES = 2048;
    static final int PAGE_BYTES = 4096;
    private static final int RUN_HEADER_BYTES = 80;

    private Brackets() {}

    /** The bracket with the smallest slots that hold so many bytes. */
    static int of(int bytes) {
        if (bytes <= 128) {
            return (bytes - 1) / 8;
        }
        if (bytes <= 512) {
            return 16 + (bytes - 129) / 16;
        }
        return bytes <= 1024 ? 40 : 41;
    }

    static int slotBytes(int bracket) {
        if (bracket < 16) {
            return 8 * (bracket + 1);
        }
        return bracket < 40 ? 128 + 16 * (bracket - 15) : 1024 << (bracket - 40);
    }

    static int pagesPerRun(int bracket) {
        return bracket < 40 ? 1 : 2 << (bracket - 40);
    }

    static Bracket describe(int bracket, long runs, long usedSlots) {
        long pages = runs * pagesPerRun(bracket);
        long slots = runs * slotsPerRun(bracket);
        return new Bracket(
                slotBytes(bracket), runs, pages, slots, usedSlots, pages * PAGE_BYTES - slots * slotBytes(bracket));
    }

    static int slotsPerRun(int bracket) {
        int slotBytes = slotBytes(bracket);
        int headerSlots = (RUN_HEADER_BYTES + slotBytes - 1) / slotBytes;
        return pagesPerRun(bracket) * PAGE_BYTES / slotBytes - headerSlots;
    }
}
