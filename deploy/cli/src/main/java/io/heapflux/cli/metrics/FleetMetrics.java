package io.heapflux.cli.metrics;

import io.heapflux.cli.kafka.Connection;
import io.prometheus.metrics.model.registry.PrometheusRegistry;

/** This worker's share of the fleet's figures. */
public final class FleetMetrics implements AutoCloseable {
    public FleetMetrics(PrometheusRegistry registry) {}

    /** Begins to read. The topics exist. */
    public void start(Connection connection) {}

    @Override
    public void close() {}
}
