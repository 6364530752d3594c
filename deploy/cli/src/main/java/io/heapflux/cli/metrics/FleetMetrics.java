package io.heapflux.cli.metrics;

import io.heapflux.cli.group.Group;
import io.heapflux.cli.group.GroupReader;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.RangeAssignor;

/** This worker's share of the fleet's figures. Each record of the results is counted by one worker, once. */
public final class FleetMetrics implements AutoCloseable {
    private final GroupReader reader;

    public FleetMetrics(PrometheusRegistry registry) {
        FleetSeries series = new FleetSeries();
        registry.register(series);
        Map<Topic<?>, Duration> lookBack = Map.of(
                Topic.WINDOWS, FleetShare.COUNTED_FOR,
                Topic.RUNS, FleetShare.COUNTED_FOR,
                Topic.ALERTS, FleetShare.REMEMBERED_FOR);
        // Ranges give one worker a run's partition of all three topics.
        Group group = new Group(
                "metrics", lookBack, RangeAssignor.class, () -> new FleetShare(series, System.currentTimeMillis()));
        reader = new GroupReader(group, Duration.ZERO);
    }

    /** Begins to read. The topics exist. */
    public void start(Connection connection) {
        reader.start(connection);
    }

    @Override
    public void close() {
        reader.stop();
    }
}
