package io.heapflux.bench.fleet;

import io.heapflux.bench.rig.Brokers;
import io.heapflux.bench.rig.ClusterView;
import io.heapflux.bench.rig.Sandbox;
import io.heapflux.bench.rig.Wait;
import io.heapflux.bench.rig.Worker;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** A new broker with the job's topics, and the workers that one part of the benchmark starts on it. */
record Site(Sandbox sandbox, Connection kafka, ClusterView cluster) implements AutoCloseable {
    static final int HEAP_MEGABYTES = 1024;

    static Site open() throws Exception {
        Sandbox sandbox = new Sandbox();
        Brokers broker = Brokers.start(sandbox, 1, List.of("-Xmx1g"));
        Connection kafka = Connection.open(broker.bootstrap(), Topic.DEFAULT_PREFIX, Connection.DEFAULT_PARTITIONS);
        return new Site(sandbox, kafka, new ClusterView(kafka));
    }

    Worker startWorker(Object... options) throws IOException {
        return new Worker(sandbox, kafka, "-Xmx" + HEAP_MEGABYTES + "m -XX:+ExitOnOutOfMemoryError", List.of(options));
    }

    FilePublisher newPublisher() {
        return new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS));
    }

    /** Returns once the events that are there now are committed, and then what they gave the roll-ups to do. */
    void awaitCaughtUp(Worker worker) throws Exception {
        for (Topic<?> topic : List.of(Topic.EVENTS, Topic.SERVICE_SHARES)) {
            Map<TopicPartition, Long> ends = cluster.endOffsets(List.of(topic), IsolationLevel.READ_COMMITTED);
            Wait.until("the job to catch up with " + topic.suffix(), () -> {
                worker.requireAlive();
                return cluster.hasCommitted(ends);
            });
        }
    }

    static long nowNs() {
        return TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    }

    @Override
    public void close() {
        try (sandbox) {
            cluster.close();
        }
    }
}
