package io.heapflux.cli.notify;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapflux.cli.io.Streams;
import io.heapflux.pipeline.report.PlainJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/** Posts one outbox's notifications. Each receiver has its own thread, so a slow one holds up nothing else. */
final class Receiver implements Runnable {
    private static final long IDLE_MS = 100;

    /** Such as {@code webhook-1}. It stands for the URL in messages and metrics. */
    final String name;

    final Outbox outbox;
    final LongAdder sent = new LongAdder();
    final LongAdder failed = new LongAdder();
    private final Endpoint endpoint;
    private final Format format;
    private boolean failing;

    Receiver(String name, Endpoint endpoint, Format format) {
        this.name = name;
        this.endpoint = endpoint;
        this.format = format;
        outbox = new Outbox(format.expires());
    }

    @Override
    public void run() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                Optional<Notification> due = outbox.due(System.currentTimeMillis());
                if (due.isPresent()) {
                    send(due.get());
                } else {
                    Thread.sleep(IDLE_MS);
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void send(Notification notification) throws InterruptedException {
        try {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            try (JsonGenerator json = PlainJson.generator(body)) {
                PlainJson.write(json, format.body(notification, System.currentTimeMillis()));
            }
            endpoint.post(body.toByteArray());
            sent.increment();
            outbox.sent(notification, System.currentTimeMillis());
            if (failing && outbox.pending() == 0) {
                failing = false;
                Streams.tell(name + " takes notifications again.");
            }
        } catch (IOException | RuntimeException e) {
            failed.increment();
            outbox.failed(notification, System.currentTimeMillis());
            if (!failing) {
                failing = true;
                // Only the endpoint's own messages are known not to quote the URL.
                String reason =
                        e instanceof IOException ? e.getMessage() : e.getClass().getSimpleName();
                Streams.tell("cannot notify " + name + ", and will keep trying: " + reason);
            }
        }
    }
}
