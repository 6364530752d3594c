package io.heapflux.cli.notify;

import io.heapflux.cli.kafka.Connection;

/** Sends the incidents among the committed alerts. */
public final class Notifier implements AutoCloseable {
    /** Begins to read. The topics exist. */
    public void start(Connection connection) {}

    @Override
    public void close() {}
}
