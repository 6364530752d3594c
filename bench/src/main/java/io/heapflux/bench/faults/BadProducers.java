package io.heapflux.bench.faults;

import static io.heapflux.bench.faults.Ailment.TURN_NS;
import static io.heapflux.cli.kafka.Connection.DEFAULT_PARTITIONS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.heapflux.bench.faults.Traffic.Input;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.EventLimits;
import io.heapflux.schemas.wire.RecordEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.jspecify.annotations.Nullable;

/** Producers that get something wrong. Their heaps are healthy, so nobody should hear of them. */
final class BadProducers {
    private static final int POISON_RECORDS = 30;
    private static final int JUNK_SERVICES = 600;
    /** More than fit in a worker, even one that has no other partition. */
    private static final int FLOOD_RUNS = 16_000;
    /** Spreads records out, so that the next faults meet them in flight. */
    private static final int PACE_MS = 150;

    private static final List<Duration> CLOCK_ERRORS =
            List.of(Duration.ofMinutes(-10), Duration.ofHours(1), Duration.ofDays(3), Duration.ofDays(-400));

    private final Traffic traffic;
    private final Random random;
    private final RecordEncoder encoder = new RecordEncoder();
    private int pods;
    private int floods;

    BadProducers(Traffic traffic, Random random) {
        this.traffic = traffic;
        this.random = random;
    }

    void poison() {
        for (int i = 0; i < POISON_RECORDS; i++) {
            Event event = start(pod("poison"));
            byte[] valid = encoder.encode(event);
            byte[] value = switch (i % 6) {
                case 0 -> null;
                case 1 -> "not an event".getBytes(UTF_8);
                case 2 -> Arrays.copyOf(valid, random.nextInt(valid.length));
                case 3 -> Arrays.copyOf(valid, EventLimits.MAX_EVENT_BYTES + 1);
                case 4 -> withUnknownSchema(valid);
                default -> valid;
            };
            sendPoison(i, Arrays.equals(value, valid) ? "another-run" : event.getRun(), value);
        }
    }

    private static byte[] withUnknownSchema(byte[] valid) {
        byte[] value = valid.clone();
        value[2] = (byte) ~value[2];
        return value;
    }

    void confluentFraming() {
        for (int i = 0; i < POISON_RECORDS; i++) {
            Event event = start(pod("confluent"));
            ByteBuffer record = encoder.encodeUnframed(event);
            ByteBuffer framed = ByteBuffer.allocate(1 + Integer.BYTES + record.remaining());
            sendPoison(
                    i,
                    event.getRun(),
                    framed.put((byte) 0).putInt(1).put(record).array());
        }
    }

    /** The last event is hours after the others, so a checkpoint holds it whole, and a restore must read it again. */
    void cutText() {
        for (int i = 0; i < 12; i++) {
            Pod pod = pod("cut");
            send(pod.turns(3, Traffic.nowNs() - Duration.ofHours(3).toNanos()));
            Event late = pod.turn(Traffic.nowNs()).get(0);
            String cause = "x".repeat(EventLimits.MAX_TEXT_BYTES);
            requireNonNull(late.getCollection()).setCause(cause);
            byte[] value = encoder.encode(late);
            value[new String(value, ISO_8859_1).indexOf(cause) + cause.length() - 1] = "é".getBytes(UTF_8)[0];
            traffic.sendAfter(0, new Input(late.getRun(), value, List.of(), false));
        }
    }

    /** Six such gaps are more lost events than a long holds. */
    void absurdSequences() {
        for (int i = 0; i < 24; i++) {
            List<Event> events = pod("sequences").turns(3, Traffic.nowNs());
            events.forEach(event -> event.setSequence(requireNonNull(event.getEndNs())));
            if (i % 4 == 0) {
                events.get(2).setSequence(i % 8 == 0 ? Long.MAX_VALUE : Long.MIN_VALUE);
            }
            send(events);
        }
    }

    void controlCharacters() {
        for (String text : List.of("\0", "\r\n", "\033[2J", "\t\"\\", "\177\205")) {
            send(new Pod("bad-" + pods++ + text, Role.BAD, text, Ailment.NONE, random).turns(12, Traffic.nowNs()));
        }
    }

    void junkServices() {
        for (int i = 0; i < JUNK_SERVICES; i++) {
            Pod pod = pod("junk-" + pods);
            send(pod.turns(2, Traffic.nowNs()));
            send(List.of(pod.end(Traffic.nowNs() + 2 * TURN_NS)));
        }
    }

    /** Its ids all belong to one partition, which a sixth as many then fill. */
    void flood() {
        int partition = floods++ % DEFAULT_PARTITIONS;
        Stream.generate(() -> "flood-" + pods++)
                .filter(run -> BuiltInPartitioner.partitionForKey(run.getBytes(UTF_8), DEFAULT_PARTITIONS) == partition)
                .limit(FLOOD_RUNS)
                .forEach(run -> send(List.of(start(new Pod(run, Role.FLOOD, 0, Ailment.NONE, random)))));
    }

    /** Each error comes as one wrong stamp, and as a step that lasts. */
    void wrongClocks() {
        for (Duration error : CLOCK_ERRORS) {
            for (int wrongTurns : List.of(1, Integer.MAX_VALUE)) {
                Pod pod = pod("clock");
                long startNs = Traffic.nowNs();
                for (int turn = 0; turn < 150; turn++) {
                    boolean wrong = turn >= 70 && turn - 70 < wrongTurns;
                    for (Event event : pod.turn(startNs + turn * TURN_NS + (wrong ? error.toNanos() : 0))) {
                        traffic.sendAfter(turn * 40L, input(event));
                    }
                }
            }
        }
    }

    private Pod pod(String service) {
        return new Pod("bad-" + pods++, Role.BAD, service, Ailment.NONE, random);
    }

    private static Event start(Pod pod) {
        return pod.turn(Traffic.nowNs()).get(0);
    }

    private void send(List<Event> events) {
        events.forEach(event -> traffic.sendAfter(0, input(event)));
    }

    private Input input(Event event) {
        return new Input(event.getRun(), encoder.encode(event), List.of(), false);
    }

    private void sendPoison(int number, String key, byte @Nullable [] value) {
        traffic.sendAfter((long) number * PACE_MS, new Input(key, value, List.of(), true));
    }
}
