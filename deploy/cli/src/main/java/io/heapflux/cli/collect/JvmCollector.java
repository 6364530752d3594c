package io.heapflux.cli.collect;

import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.readers.ReadOptions;
import java.io.IOException;

/** Collects from a running JVM. */
public final class JvmCollector {
    private JvmCollector() {}

    public static void run(long pid, ReadOptions options, Connection connection, StopSignal stop)
            throws IOException, InterruptedException {
        if (!stop.isRaised()) {
            throw new IOException("cannot attach to " + pid);
        }
    }
}
