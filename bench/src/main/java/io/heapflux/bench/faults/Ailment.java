package io.heapflux.bench.faults;

import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import java.util.Random;

/** What is wrong with a run. Together they raise every rule at its default thresholds. */
enum Ailment {
    NONE,
    LONG_PAUSES,
    /** It also makes the run an outlier of its service. */
    OVERHEAD,
    STORM,
    EXHAUSTION,
    LEAK,
    PROMOTION,
    FRAGMENTATION,
    STALLS,
    EVACUATION_FAILURES,
    EXPLICIT_GCS,
    STARVATION,
    /** No ailment until the run falls silent. */
    HEARTBEATS;

    static final long MS = 1_000_000;
    static final long MIB = 1 << 20;
    static final long HEAP_BYTES = 1000 * MIB;

    /** A run has a turn this often, by its own clock. */
    static final long TURN_NS = 2000 * MS;

    /** After the 2 minutes in which the rule learns what is usual. */
    private static final int STORM_FROM_TURN = 70;

    private static final int STORM_TURNS = 25;

    int eventsIn(int turn) {
        return this == STORM && turn >= STORM_FROM_TURN && turn < STORM_FROM_TURN + STORM_TURNS ? 6 : 1;
    }

    /** Gives the event its body. */
    void fill(Event event, int turn, Random random) {
        if (this == HEARTBEATS && turn % 3 == 0) {
            event.setHeartbeat(new Heartbeat());
        } else if (this == STALLS && turn % 2 == 0) {
            event.setStall(Stall.newBuilder()
                    .setKind(StallKind.allocation)
                    .setDurationNs(20 * MS)
                    .build());
        } else if (this == FRAGMENTATION && turn % 4 == 0) {
            Bracket mostlyFree = new Bracket(1024, 100L, 25_000L, 100_000L, 10_000L, 0L);
            event.setAllocator(new AllocatorSnapshot(4096, List.of(mostlyFree), 0L, 0L, 0L, 0L));
        } else {
            GcCollection gc = healthy(random);
            afflict(gc, turn, random);
            event.setCollection(gc);
        }
    }

    private static GcCollection healthy(Random random) {
        GcCollection gc = GcCollection.newBuilder()
                .setKind(GcKind.young)
                .setCause("G1 Evacuation Pause")
                .setBlocking(random.nextInt(5) > 0)
                .setHeap(usage(random.nextLong(200, 400), random.nextLong(50, 100)))
                .build();
        pause(gc, random.nextLong(30 * MS));
        return gc;
    }

    private void afflict(GcCollection gc, int turn, Random random) {
        boolean nowAndThen = turn % 5 == 0;
        switch (this) {
            case LONG_PAUSES -> pause(gc, random.nextLong(260 * MS));
            case OVERHEAD -> pause(gc, random.nextLong(400 * MS, 600 * MS));
            case EXHAUSTION -> full(gc, 990, 980);
            case LEAK -> full(gc, 990, Math.min(700, 100 + 8L * turn));
            case PROMOTION -> {
                if (nowAndThen) {
                    full(gc, 200, 100);
                } else {
                    gc.setPromotedBytes(5 * MIB);
                    gc.setSpaces(List.of(new Space("eden", Generation.young, usage(10, 0))));
                }
            }
            case EVACUATION_FAILURES -> gc.setFailures(nowAndThen ? List.of("To-space exhausted") : List.of());
            case EXPLICIT_GCS -> {
                if (nowAndThen) {
                    full(gc, 300, 80);
                    gc.setCause("System.gc()");
                }
            }
            case STARVATION -> {
                if (nowAndThen) {
                    pause(gc, 150 * MS);
                    gc.setCpu(new CpuTime(20 * MS, 5 * MS, 150 * MS));
                }
            }
            case NONE, STORM, FRAGMENTATION, STALLS, HEARTBEATS -> {}
        }
    }

    private static void pause(GcCollection gc, long pauseNs) {
        gc.setDurationNs(pauseNs);
        gc.setPauseNs(pauseNs);
    }

    private static void full(GcCollection gc, long beforeMib, long afterMib) {
        gc.setKind(GcKind.full);
        gc.setCause("G1 Compaction Pause");
        gc.setBlocking(true);
        gc.setHeap(usage(beforeMib, afterMib));
    }

    private static Usage usage(long beforeMib, long afterMib) {
        return new Usage(beforeMib * MIB, afterMib * MIB, HEAP_BYTES, HEAP_BYTES);
    }
}
