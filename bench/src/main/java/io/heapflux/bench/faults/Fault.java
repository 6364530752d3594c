package io.heapflux.bench.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What the campaign does to the job. */
enum Fault {
    KILL("kill -9 of a busy worker"),
    KILL_ANY("kill -9 of any worker, starting or restoring too"),
    TERMINATE("SIGTERM to a busy worker"),
    FREEZE("a busy worker frozen past its timeouts"),
    STATIC_RESTART("a static member killed and started under its name"),
    SCALE_OUT("from 1 worker to 3"),
    SCALE_IN("from 3 workers to 1"),
    BROKER_RESTART("a broker stopped and started"),
    BROKER_LOSS("a broker killed and kept down"),
    POISON("a burst of records that are no events");

    final String description;

    Fault(String description) {
        this.description = description;
    }

    /** Each kind, and a second freeze: only some freezes catch a worker with results that it has yet to send. */
    static List<Fault> shortSchedule(Random random) {
        return round(
                random, KILL, KILL_ANY, TERMINATE, FREEZE, FREEZE, STATIC_RESTART, BROKER_RESTART, BROKER_LOSS, POISON);
    }

    static List<Fault> longSchedule(Random random) {
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < 100) {
            faults.addAll(round(
                    random,
                    KILL,
                    KILL,
                    KILL,
                    KILL,
                    KILL_ANY,
                    KILL_ANY,
                    TERMINATE,
                    TERMINATE,
                    TERMINATE,
                    FREEZE,
                    FREEZE,
                    FREEZE,
                    STATIC_RESTART,
                    STATIC_RESTART,
                    BROKER_RESTART,
                    BROKER_LOSS,
                    POISON,
                    POISON));
        }
        return faults;
    }

    private static List<Fault> round(Random random, Fault... withThreeWorkers) {
        List<Fault> round = new ArrayList<>(List.of(withThreeWorkers));
        Collections.shuffle(round, random);
        round.add(0, SCALE_OUT);
        round.add(SCALE_IN);
        return round;
    }
}
