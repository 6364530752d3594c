package io.heapflux.bench.faults;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Carries out faults. It waits only until a worker is busy again, so each one meets the aftermath of the last. */
final class Injector {
    private static final int MAX_DELAY_MS = 1200;
    /** Longer than the 4 s after which the controller gives the broker up. */
    private static final int BROKER_DOWN_MS = 10_000;

    private final Crew crew;
    private final Outages outages;
    private final Traffic traffic;
    private final Random random;
    private int nextBroker;

    Injector(Crew crew, Outages outages, Traffic traffic, Random random) {
        this.crew = crew;
        this.outages = outages;
        this.traffic = traffic;
        this.random = random;
        nextBroker = random.nextInt(FaultCampaign.BROKERS);
    }

    void inject(Fault fault) throws Exception {
        Thread.sleep(random.nextInt(MAX_DELAY_MS));
        switch (fault) {
            case KILL -> killAndReplace(busySeat());
            case KILL_ANY -> killAndReplace(random.nextInt(Crew.SEATS));
            case STATIC_RESTART -> killAndReplace(crew.awaitBusy(List.of(Crew.STATIC_SEAT)));
            case TERMINATE -> {
                int seat = busySeat();
                crew.terminate(seat);
                crew.fill(seat);
            }
            case FREEZE -> crew.freeze(busySeat(), Crew.TRANSACTION_TIMEOUT_MS + random.nextInt(2000, 6000));
            case SCALE_OUT -> {
                busySeat();
                for (int seat = 0; seat < Crew.SEATS; seat++) {
                    crew.fill(seat);
                }
            }
            case SCALE_IN -> crew.terminateAllBut(busySeat());
            case BROKER_RESTART -> outages.restart(brokerUnderLoad());
            case BROKER_LOSS -> outages.lose(brokerUnderLoad(), BROKER_DOWN_MS + random.nextInt(5000));
            case POISON -> traffic.poison();
        }
    }

    /** A freeze puts fencing to the test only if the others take the worker's partitions over before it wakes. */
    void letTakeEffect(Fault fault) throws InterruptedException {
        if (fault == Fault.FREEZE) {
            Thread.sleep(Crew.TRANSACTION_TIMEOUT_MS);
        }
    }

    private void killAndReplace(int seat) throws IOException, InterruptedException {
        crew.kill(seat);
        crew.fill(seat);
    }

    int busySeat() throws Exception {
        List<Integer> seats =
                new ArrayList<>(IntStream.range(0, Crew.SEATS).boxed().toList());
        Collections.shuffle(seats, random);
        return crew.awaitBusy(seats);
    }

    private int brokerUnderLoad() throws Exception {
        outages.awaitWholeCluster();
        busySeat();
        return nextBroker++ % FaultCampaign.BROKERS;
    }
}
