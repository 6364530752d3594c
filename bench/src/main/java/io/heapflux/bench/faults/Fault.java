package io.heapflux.bench.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;

/** What the campaign does to the job. */
enum Fault {
    SCALE_OUT("from 1 worker to 3", 1, 1),
    KILL("kill -9 of a busy worker", 1, 5),
    KILL_ANY("kill -9 of any worker, starting or restoring too", 1, 3),
    TERMINATE("SIGTERM to a busy worker", 1, 4),
    FREEZE("a busy worker frozen past its timeouts", 1, 4),
    STATIC_RESTART("a static member killed and started under its name", 1, 2),
    BROKER_RESTART("a broker stopped and started", 1, 1),
    BROKER_LOSS("a broker killed and kept down", 1, 1),
    BLACKOUT("all brokers killed", 1, 1),
    HELD_REQUEST("one request held", 6, 10),
    HELD_ANSWER("one answer held", 6, 10),
    STALE_OFFSETS("a held OffsetFetch, and then a held EndTxn", 1, 2),
    RECEIVER_DOWN("the webhook refuses every page for a while", 1, 1),
    DYING_RUNS("two pods of a service die of a full heap", 2, 4),
    RETURNING_RUN("a sick run is silent until it is evicted, and returns", 1, 1),
    HISTORY("a sick run's history is published", 1, 1),
    POISON("a burst of records that are no events", 1, 1),
    CONFLUENT_FRAMING("events in Confluent framing, with no registry", 1, 1),
    CUT_TEXT("text cut inside a character, after a long silence", 1, 1),
    ABSURD_SEQUENCES("nanosecond stamps as sequence numbers", 1, 1),
    CONTROL_CHARACTERS("control characters in names", 1, 1),
    JUNK_SERVICES("600 junk services", 1, 1),
    FLOOD("a flood of new run ids", 1, 1),
    WRONG_CLOCKS("healthy runs with wrong clocks", 1, 1),
    SCALE_IN("from 3 workers to 1", 1, 1);

    private static final int LONG_FAULTS = 300;

    final String description;
    private final int timesInShortForm;
    private final int timesInLongRound;

    Fault(String description, int timesInShortForm, int timesInLongRound) {
        this.description = description;
        this.timesInShortForm = timesInShortForm;
        this.timesInLongRound = timesInLongRound;
    }

    static List<Fault> shortSchedule(Random random) {
        return round(random, fault -> fault.timesInShortForm);
    }

    static List<Fault> longSchedule(Random random) {
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < LONG_FAULTS) {
            faults.addAll(round(random, fault -> fault.timesInLongRound));
        }
        return faults;
    }

    /** Begins with one worker and ends with one. All between meets three. */
    private static List<Fault> round(Random random, ToIntFunction<Fault> times) {
        List<Fault> round = new ArrayList<>();
        for (Fault fault : values()) {
            round.addAll(Collections.nCopies(times.applyAsInt(fault), fault));
        }
        Collections.shuffle(round.subList(1, round.size() - 1), random);
        return round;
    }
}
