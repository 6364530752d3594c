package io.heapflux.bench.faults;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes the events of one run of a JVM. Its instance has the run's name. */
final class Pod {
    private final String name;
    private final Role role;
    private final RunEvents events;
    private final Ailment ailment;
    private final Random random;
    private int turns;

    Pod(String name, Role role, Object serviceSuffix, Ailment ailment, Random random) {
        this.name = name;
        this.role = role;
        this.events = new RunEvents(name, role.service(serviceSuffix), "hotspot");
        this.ailment = ailment;
        this.random = random;
    }

    int turns() {
        return turns;
    }

    /** Returns the events of the turn that ends at this time. The first turn is the run's start. */
    List<Event> turn(long nowNs) {
        List<Event> made = new ArrayList<>();
        int count = ailment.eventsIn(turns);
        for (int left = count - 1; left >= 0; left--) {
            Event event = events.next(nowNs - left * Ailment.TURN_NS / count);
            if (turns == 0) {
                event.setStart(RunStart.newBuilder()
                        .setInstance(name)
                        .setCollector("G1")
                        .setMaxHeapBytes(Ailment.HEAP_BYTES)
                        .setImported(role == Role.IMPORTED)
                        .build());
            } else {
                ailment.fill(event, turns, random);
            }
            made.add(event);
        }
        turns++;
        return made;
    }

    /** Returns the events of this many turns, the first of them at that time. */
    List<Event> turns(int count, long firstNs) {
        List<Event> made = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            made.addAll(turn(firstNs + i * Ailment.TURN_NS));
        }
        return made;
    }

    Event end(long nowNs) {
        Event event = events.next(nowNs);
        event.setEnd(new RunEnd());
        return event;
    }
}
