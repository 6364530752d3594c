package io.heapflux.pipeline;

import static io.heapflux.pipeline.Script.MS;

import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.events.Totals;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/** Seeded runs with bursts, long silences and, on request, the faults of a real transport. */
public final class RandomRuns {
    private RandomRuns() {}

    public static Script run(String id, Random random, int length, boolean faults) {
        Script script = new Script(id, random.nextBoolean() ? "engine" : "hotspot");
        long now = random.nextLong(1_000_000);
        if (faults && random.nextInt(5) == 0) {
            script.lose(1).heartbeat(now);
        } else {
            script.start(now);
        }
        boolean counted = random.nextBoolean();
        for (int i = 0; i < length; i++) {
            long stepMs = 1 + random.nextLong(random.nextInt(40) == 0 ? 2_000_000 : random.nextBoolean() ? 9000 : 300);
            now += stepMs;
            long at = faults && random.nextInt(40) == 0 ? Math.max(0, now - random.nextLong(60_000)) : now;
            if (faults && random.nextInt(60) == 0) {
                at = random.nextLong(4_000_000_000_000L);
                now = random.nextInt(3) == 0 ? at : now;
            }
            long ns = random.nextLong(Math.min(stepMs, random.nextInt(10) == 0 ? 90_000 : 50) * MS);
            addEvent(script, random, at, ns, counted);
            if (faults && random.nextInt(50) == 0) {
                script.lose(1 + random.nextInt(3));
            }
            if (faults && random.nextInt(30) == 0) {
                script.idle(script.events.get(script.events.size() - 1).getSequence() > 0 ? random.nextInt(2) : 0);
            }
        }
        return random.nextBoolean() ? script.end(now) : script;
    }

    private static void addEvent(Script script, Random random, long at, long ns, boolean counted) {
        long used = 1000L + random.nextInt(1000);
        switch (random.nextInt(8)) {
            case 0 -> {
                script.heartbeat(at);
                if (used % 4 == 0) {
                    script.totals(at, Totals.newBuilder().setCollections(used).build());
                }
            }
            case 1 -> script.pause(at, ns);
            case 2 -> script.stall(at, random.nextBoolean() ? StallKind.allocation : StallKind.relocation, ns);
            case 3 -> script.gc(at, Script.concurrent(ns * 10).andThen(Script.heap(used, used / 2, 4000)));
            case 4 -> {
                if (counted) {
                    script.allocation(at, used, counters -> counters.setMaxSearchCount(used))
                            .snapshot(at, 1, 2, new Bracket(8, 1L, 1L, 502L, used % 502, 80L));
                }
            }
            default ->
                script.gc(
                        at,
                        Script.pausing(ns)
                                .andThen(Script.surviving(random.nextInt(300), random.nextInt(100), used, 2000L))
                                .andThen(Script.heap(used + 500, 800, 4000))
                                .andThen(Script.phases(
                                        "Mark",
                                        random.nextInt(3),
                                        "phase " + random.nextInt(40),
                                        1,
                                        "EvacuateSpace",
                                        2))
                                .andThen(gc -> gc.setCause("cause " + random.nextInt(3)))
                                .andThen(gc -> gc.setKind(random.nextInt(6) == 0 ? GcKind.full : GcKind.young)));
        }
    }

    /** Returns the events of several faulty runs, each in its own order. */
    public static List<Event> interleaved(Random random, int runs, int length) {
        List<Deque<Event>> queues = new ArrayList<>();
        for (int i = 0; i < runs; i++) {
            queues.add(new ArrayDeque<>(run("run-" + i, random, length, true).events));
        }
        List<Event> events = new ArrayList<>();
        while (!queues.isEmpty()) {
            events.add(queues.get(random.nextInt(queues.size())).remove());
            queues.removeIf(Deque::isEmpty);
        }
        return events;
    }
}
