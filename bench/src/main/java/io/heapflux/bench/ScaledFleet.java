package io.heapflux.bench;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.RunStart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * One size of input: a G1 log, and in Kafka the last 15 minutes of a live fleet. Each service has ten runs, one of
 * which had a long GC.
 */
final class ScaledFleet {
    static final int EVENTS_PER_RUN = 200;
    static final int RUNS_PER_SERVICE = 10;

    private static final long EVENT_GAP_NS = 4_500_000_000L;
    private static final int LONG_GC_SEQUENCE = 180;
    private static final long LONG_GC_NS = 900_000_000;

    final int runs;
    final Path log;
    final Path recording;
    final List<String> runIds = new ArrayList<>();

    private final String bootstrap;
    private final String prefix;
    private int sent;
    private long collections;

    ScaledFleet(BrokerProcess broker, int runs, Path log) {
        this.runs = runs;
        this.log = log;
        bootstrap = broker.bootstrap();
        prefix = "fleet" + runs;
        recording = broker.folder().resolve(prefix + ".avro");
    }

    static String service(int number) {
        return "service-" + number;
    }

    int events() {
        return runs * EVENTS_PER_RUN;
    }

    long collections() {
        return collections;
    }

    void publish(FleetEvents source) throws IOException, InterruptedException {
        Connection kafka = Connection.open(bootstrap, prefix, Connection.DEFAULT_PARTITIONS);
        long startNs = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()) - EVENTS_PER_RUN * EVENT_GAP_NS;
        try (FilePublisher publisher = new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS))) {
            source.emit(runs, event -> publisher.accept(asLive(event, sent++ % runs, startNs)));
            publisher.flush();
        }
    }

    private Event asLive(Event event, int run, long startNs) {
        event.setService(service(run / RUNS_PER_SERVICE));
        event.setEndNs(startNs + event.getSequence() * EVENT_GAP_NS);
        if (event.getStart() != null) {
            runIds.add(event.getRun());
            event.setStart(RunStart.newBuilder(event.getStart())
                    .setInstance("pod-" + run)
                    .setImported(false)
                    .build());
        } else if (event.getSequence() == LONG_GC_SEQUENCE && run % RUNS_PER_SERVICE == 0) {
            return longGcInPlaceOf(event);
        }
        collections += event.getCollection() == null ? 0 : 1;
        return event;
    }

    private Event longGcInPlaceOf(Event event) {
        collections++;
        return Event.newBuilder()
                .setRun(event.getRun())
                .setService(event.getService())
                .setRuntime(event.getRuntime())
                .setSequence(event.getSequence())
                .setEndNs(event.getEndNs())
                .setCollection(GcCollection.newBuilder()
                        .setDurationNs(LONG_GC_NS)
                        .setPauseNs(LONG_GC_NS)
                        .build())
                .build();
    }

    /** Returns a heapflux command on this fleet's topics. */
    ProcessBuilder command(Object... words) {
        ProcessBuilder command = Commands.heapflux("", words);
        command.command().addAll(List.of("--bootstrap", bootstrap, "--prefix", prefix));
        return command;
    }
}
