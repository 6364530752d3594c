package io.heapflux.cli.http;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.metrics.FleetMetrics;
import io.heapflux.cli.web.Dashboard;
import io.heapflux.pipeline.job.Job;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;

/** All that a worker serves over HTTP. The probes answer before Kafka does. */
public final class WebView implements AutoCloseable {
    private final Dashboard dashboard = new Dashboard();
    private final FleetMetrics metrics;
    private final JobServer server;

    public WebView(Job job, PrometheusRegistry registry, Access access, int port) throws IOException {
        metrics = new FleetMetrics(registry);
        server = new JobServer(job, registry, dashboard, access, port);
    }

    public String url() {
        return server.url();
    }

    /** Begins to read the results, once their topics exist. */
    public void start(Connection connection) {
        dashboard.start(connection);
        metrics.start(connection);
    }

    @Override
    public void close() {
        try (dashboard;
                metrics) {
            server.close();
        }
    }
}
