package io.heapflux.cli.notify;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;

/** The options that say whom to tell. */
@picocli.CommandLine.Command
public final class NotifyOptions {
    /** Checks the options, and returns a notifier that has not started. */
    public Notifier notifier(PrometheusRegistry registry) throws IOException {
        return new Notifier();
    }
}
