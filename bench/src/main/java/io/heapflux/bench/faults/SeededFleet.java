package io.heapflux.bench.faults;

import static io.heapflux.bench.faults.Ailment.TURN_NS;

import io.heapflux.schemas.events.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An endless stream of events from healthy and sick runs that come and go, fall silent, and lose, delay and repeat events.
 * The runs take turns, and their clock goes about five times as fast as a real one.
 */
final class SeededFleet {
    static final int SERVICES_PER_ROLE = 3;

    private static final int PLACES = 200;
    private static final List<Ailment> AILMENTS = List.of(Ailment.values());
    /** Long enough in real time for a run to be reported as idle, as gone, and to be evicted. */
    private static final List<Integer> SILENT_TURNS = List.of(12, 35, 80);

    private static final int REMEMBERED_EVENTS = 4096;

    private static final class Run {
        final Pod pod;
        final int lifeTurns;
        int silentTurns;

        @Nullable
        Event delayed;

        Run(Pod pod, int lifeTurns) {
            this.pod = pod;
            this.lifeTurns = lifeTurns;
        }
    }

    private final Random random;
    private final List<Run> runs = new ArrayList<>();
    private final List<Event> recent = new ArrayList<>();
    private long nowNs;
    private int place;
    private int born;

    SeededFleet(long seed, long startNs) {
        random = new Random(seed);
        nowNs = startNs;
        while (runs.size() < PLACES) {
            runs.add(newRun(runs.size()));
        }
    }

    /** Returns what the next run sends, which may be nothing. */
    List<Event> next() {
        nowNs += TURN_NS / PLACES;
        place = (place + 1) % PLACES;
        List<Event> events = new ArrayList<>(step(runs.get(place)));
        events.forEach(this::remember);
        if (recent.size() == REMEMBERED_EVENTS && oneIn(50)) {
            events.add(recent.get(random.nextInt(REMEMBERED_EVENTS)));
        }
        return events;
    }

    /** Ends three runs in four. The others vanish when the faults are over, so the job is sure to watch their silence. */
    List<Event> last() {
        return IntStream.range(0, PLACES)
                .filter(at -> at % 4 != 1)
                .mapToObj(at -> runs.get(at).pod)
                .filter(pod -> pod.turns() > 0)
                .map(pod -> pod.end(nowNs))
                .toList();
    }

    private void remember(Event event) {
        if (recent.size() < REMEMBERED_EVENTS) {
            recent.add(event);
        } else {
            recent.set(random.nextInt(REMEMBERED_EVENTS), event);
        }
    }

    private List<Event> step(Run run) {
        if (run.silentTurns > 0) {
            run.silentTurns--;
            return List.of();
        }
        if (run.pod.turns() >= run.lifeTurns) {
            runs.set(place, newRun(place));
            // Some vanish without an end.
            return oneIn(6) ? List.of() : List.of(run.pod.end(nowNs));
        }
        List<Event> events = run.pod.turn(nowNs);
        if (run.delayed != null && oneIn(4)) {
            events.add(run.delayed);
            run.delayed = null;
        } else if (oneIn(200)) {
            run.silentTurns = SILENT_TURNS.get(random.nextInt(SILENT_TURNS.size()));
        } else if (run.pod.turns() > 1 && oneIn(100)) {
            Event heldBack = events.remove(0);
            run.delayed = oneIn(2) ? heldBack : null;
        }
        return events;
    }

    /** Each place keeps its role and ailment, so that every ailment is always there, whatever the seed. */
    private Run newRun(int at) {
        Role role = at % 20 == 0 ? Role.IMPORTED : at % 2 == 0 ? Role.HEALTHY : Role.SICK;
        Ailment ailment = role == Role.HEALTHY ? Ailment.NONE : AILMENTS.get(at % AILMENTS.size());
        Pod pod = new Pod("run-" + born++, role, at % SERVICES_PER_ROLE, ailment, random);
        return new Run(pod, random.nextInt(20, 220));
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }
}
