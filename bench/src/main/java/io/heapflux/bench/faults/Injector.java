package io.heapflux.bench.faults;

import io.heapflux.bench.rig.Holds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Carries out faults. It waits only until a worker is busy again, so each one meets the aftermath of the last. */
final class Injector {
    private static final int MAX_DELAY_MS = 800;
    /** Longer than the 9 s after which the controller gives the broker up. */
    private static final int BROKER_DOWN_MS = 10_000;

    private static final int STALE_OFFSETS_ATTEMPTS = 5;

    private final Crew crew;
    private final Outages outages;
    private final Webhook webhook;
    private final Delays delays;
    private final BadProducers bad;
    private final Patients patients;
    private final Random random;
    private int nextBroker;

    Injector(Crew crew, Outages outages, Traffic traffic, Holds holds, Webhook webhook, Random random) {
        this.crew = crew;
        this.outages = outages;
        this.webhook = webhook;
        this.random = random;
        delays = new Delays(holds, random);
        bad = new BadProducers(traffic, random);
        patients = new Patients(traffic, random);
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
            case FREEZE -> crew.freeze(busySeat(), JobSetup.SESSION_TIMEOUT_MS + random.nextInt(2000, 6000));
            case SCALE_OUT -> {
                busySeat();
                for (int seat = 0; seat < Crew.SEATS; seat++) {
                    crew.fill(seat);
                }
            }
            case SCALE_IN -> crew.terminateAllBut(busySeat());
            case BROKER_RESTART -> outages.restart(brokerUnderLoad());
            case BROKER_LOSS -> outages.lose(brokerUnderLoad(), BROKER_DOWN_MS + random.nextInt(3000));
            case BLACKOUT -> {
                crew.awaitStarted();
                brokerUnderLoad();
                outages.blackOut(random.nextInt(4000));
            }
            case HELD_REQUEST -> delays.holdNext(Holds.Leg.REQUEST);
            case HELD_ANSWER -> delays.holdNext(Holds.Leg.ANSWER);
            case STALE_OFFSETS -> leaveStaleOffsets();
            case RECEIVER_DOWN -> webhook.refuseFor(random.nextInt(3000, 10_000));
            case DYING_RUNS -> patients.dieOneAfterAnother();
            case RETURNING_RUN -> patients.returnAfterEviction();
            case HISTORY -> patients.publishHistory();
            case POISON -> bad.poison();
            case CONFLUENT_FRAMING -> bad.confluentFraming();
            case CUT_TEXT -> bad.cutText();
            case ABSURD_SEQUENCES -> bad.absurdSequences();
            case CONTROL_CHARACTERS -> bad.controlCharacters();
            case JUNK_SERVICES -> bad.junkServices();
            case FLOOD -> bad.flood();
            case WRONG_CLOCKS -> bad.wrongClocks();
        }
    }

    void letTakeEffect(Fault fault) throws Exception {
        if (fault == Fault.FREEZE) {
            // A freeze puts fencing to the test only if the others take the worker's partitions over before it wakes.
            Thread.sleep(JobSetup.SESSION_TIMEOUT_MS);
        } else if (fault == Fault.BLACKOUT) {
            // This scrapes the workers all through the outage, and starts none in it.
            busySeat();
            outages.awaitWholeCluster();
        }
    }

    /** The worker that leaves is not the static one, whose partitions would wait for it. */
    private void leaveStaleOffsets() throws Exception {
        for (int attempt = 0; attempt < STALE_OFFSETS_ATTEMPTS; attempt++) {
            crew.awaitSettled();
            int seat = crew.awaitBusy(List.of(0, 1));
            boolean done = delays.leaveStaleOffsets(() -> crew.terminate(seat));
            crew.fill(seat);
            if (done) {
                return;
            }
        }
        throw new IllegalStateException("no lane asked for offsets and then committed");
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
