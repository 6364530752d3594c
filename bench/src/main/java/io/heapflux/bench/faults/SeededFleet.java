package io.heapflux.bench.faults;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Usage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** An endless stream of events from runs that come and go, fall silent, and lose, delay and repeat events. */
final class SeededFleet {
    private static final int LIVE_RUNS = 200;
    private static final int SERVICES = 7;
    private static final long MS = 1_000_000;
    private static final long START_NS = Instant.parse("2025-01-01T00:00:00Z").toEpochMilli() * MS;
    private static final long STEP_NS = 10 * MS;
    /** Long enough in real time for the job to report the run as idle. */
    private static final long SILENCE_NS = 90_000 * MS;

    private static final int REMEMBERED_EVENTS = 4096;

    private static final class Run {
        final RunEvents events;
        boolean started;
        long silentUntilNs;

        @Nullable
        Event delayed;

        Run(RunEvents events) {
            this.events = events;
        }
    }

    private final Random random;
    private final List<Run> runs = new ArrayList<>();
    private final List<Event> recent = new ArrayList<>();
    private long nowNs = START_NS;
    private int born;

    SeededFleet(long seed) {
        random = new Random(seed);
        while (runs.size() < LIVE_RUNS) {
            runs.add(newRun());
        }
    }

    Event next() {
        if (recent.size() == REMEMBERED_EVENTS && oneIn(50)) {
            return recent.get(random.nextInt(REMEMBERED_EVENTS));
        }
        Event event = null;
        while (event == null) {
            nowNs += STEP_NS;
            event = step(random.nextInt(LIVE_RUNS));
        }
        if (recent.size() < REMEMBERED_EVENTS) {
            recent.add(event);
        } else {
            recent.set(random.nextInt(REMEMBERED_EVENTS), event);
        }
        return event;
    }

    /** Returns null if the run sends nothing now. */
    private @Nullable Event step(int place) {
        Run run = runs.get(place);
        if (nowNs < run.silentUntilNs) {
            return null;
        }
        Event delayed = run.delayed;
        if (delayed != null && oneIn(4)) {
            run.delayed = null;
            return delayed;
        }
        Event event = run.events.next(nowNs);
        if (!run.started) {
            run.started = true;
            event.setStart(RunStart.newBuilder()
                    .setInstance("pod-" + place)
                    .setCollector("G1")
                    .setImported(oneIn(20))
                    .build());
        } else if (oneIn(120)) {
            runs.set(place, newRun());
            event.setEnd(new RunEnd());
        } else if (oneIn(10)) {
            event.setHeartbeat(new Heartbeat());
        } else {
            event.setCollection(collection());
        }
        if (oneIn(600)) {
            // It vanishes without an end.
            runs.set(place, newRun());
        } else if (oneIn(300)) {
            run.silentUntilNs = nowNs + SILENCE_NS;
        } else if (oneIn(100)) {
            run.delayed = oneIn(2) ? event : null;
            return null;
        }
        return event;
    }

    private Run newRun() {
        return new Run(new RunEvents("run-" + born++, "service-" + random.nextInt(SERVICES), "hotspot"));
    }

    private GcCollection collection() {
        boolean full = oneIn(12);
        long pauseNs = random.nextLong(full ? 600 * MS : 40 * MS);
        long beforeBytes = random.nextLong(256L << 20, 512L << 20);
        return GcCollection.newBuilder()
                .setKind(full ? GcKind.full : GcKind.young)
                .setCause(full ? "System.gc()" : "G1 Evacuation Pause")
                .setBlocking(!oneIn(5))
                .setDurationNs(pauseNs)
                .setPauseNs(pauseNs)
                .setHeap(new Usage(beforeBytes, random.nextLong(beforeBytes), 512L << 20, 512L << 20))
                .build();
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }
}
