package io.heapflux.cli.collect;

import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.publisher.LivePublisher;
import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.jfr.AttachedJvm;
import io.heapflux.schemas.Topic;
import java.io.IOException;

/** Collects from a running JVM. */
public final class JvmCollector {
    private JvmCollector() {}

    public static void run(long pid, ReadOptions options, Connection connection, StopSignal stop)
            throws IOException, InterruptedException {
        LivePublisher publisher = new LivePublisher(connection.properties(), connection.name(Topic.EVENTS));
        try (publisher) {
            AttachedJvm.Outlet outlet =
                    new AttachedJvm.Outlet(publisher, () -> publisher.undelivered() == 0, Streams::tell);
            AttachedJvm.collect(pid, options, outlet, stop::isRaised);
        }
        if (publisher.undelivered() > 0) {
            throw new IOException(publisher.undelivered() + " events were lost, because the broker was slow or absent");
        }
    }
}
