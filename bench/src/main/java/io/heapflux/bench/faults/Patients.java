package io.heapflux.bench.faults;

import io.heapflux.bench.faults.Traffic.Input;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/** Runs whose heaps fill up. Each case has a service of its own, so that no other incident can hide a lost page. */
final class Patients {
    private static final int TURNS = 4;
    private static final List<Header> HISTORY = List.of(new RecordHeader(Topic.HISTORY_HEADER, new byte[0]));

    private final Traffic traffic;
    private final Random random;
    private final RecordEncoder encoder = new RecordEncoder();
    private int cases;

    Patients(Traffic traffic, Random random) {
        this.traffic = traffic;
        this.random = random;
    }

    /** Neither sends an end. The second dies before or after the job has found the first gone. */
    void dieOneAfterAnother() {
        String service = "dying-" + cases++;
        fillUp(pod(Role.SICK, service, 1), 0, List.of());
        fillUp(pod(Role.SICK, service, 2), random.nextInt(2 * JobSetup.GONE_AFTER_MS), List.of());
    }

    void returnAfterEviction() {
        Pod pod = pod(Role.SICK, "returning-" + cases++, 1);
        fillUp(pod, 0, List.of());
        fillUp(pod, JobSetup.EVICT_AFTER_MS + 3L * JobSetup.IDLE_AFTER_MS, List.of());
    }

    /** It ended a moment ago, and nothing in its events says that it is history. */
    void publishHistory() {
        fillUp(pod(Role.HISTORY, "log-" + cases++, 1), 0, HISTORY);
    }

    private Pod pod(Role role, String service, int number) {
        return new Pod(service + "-pod-" + number, role, service, Ailment.EXHAUSTION, random);
    }

    private void fillUp(Pod pod, long afterMs, List<Header> headers) {
        for (Event event : pod.turns(TURNS, Traffic.nowNs() + afterMs * Ailment.MS - TURNS * Ailment.TURN_NS)) {
            traffic.sendAfter(afterMs, new Input(event.getRun(), encoder.encode(event), headers, false));
        }
    }
}
