package io.heapflux.cli.kafka;

import io.heapflux.cli.io.Streams;
import io.heapflux.schemas.wire.RegistryException;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.io.IOException;
import java.time.Duration;

/** Registers the schemas that a command writes with, before its first record. */
final class Registration {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Registration() {}

    /** The job waits out any outage. For the others a long one is an {@link UnreachableException}. */
    static void run(SchemaRegistry registry, String prefix, TopicUse use) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        for (boolean first = true; ; first = false) {
            try {
                registry.register(prefix, use.written());
                return;
            } catch (RegistryException e) {
                if (!e.isOutage()) {
                    throw new IOException(e.getMessage(), e);
                }
                if (!use.equals(TopicUse.JOB) && System.nanoTime() - startNanos > PATIENCE.toNanos()) {
                    throw new UnreachableException(String.valueOf(e.getMessage()));
                }
                if (first) {
                    Streams.tell(e.getMessage() + ". Trying again.");
                }
                Thread.sleep(RETRY_AFTER.toMillis());
            }
        }
    }
}
