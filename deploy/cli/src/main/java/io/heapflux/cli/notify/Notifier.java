package io.heapflux.cli.notify;

import io.heapflux.cli.group.Group;
import io.heapflux.cli.group.GroupReader;
import io.heapflux.cli.group.SoleOwnerAssignor;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** Sends the incidents among the committed alerts. Of all workers, one sends and the others stand by. */
public final class Notifier implements AutoCloseable {
    /** How far back the very first sender looks for conditions that still hold. */
    private static final Duration LOOK_BACK = Duration.ofDays(30);

    private static final Duration GRACE = Duration.ofSeconds(4);

    private final List<Receiver> receivers;
    private final List<Thread> threads = new ArrayList<>();
    private final GroupReader reader;

    Notifier(List<Receiver> receivers, PrometheusRegistry registry) {
        this.receivers = receivers;
        List<Outbox> outboxes = receivers.stream().map(to -> to.outbox).toList();
        Map<Topic<?>, Duration> withSummaries =
                Map.of(Topic.ALERTS, LOOK_BACK, Topic.RUNS, Duration.ofMillis(LifeSigns.RECENT_MS));
        reader = new GroupReader(
                group(withSummaries, outboxes), group(Map.of(Topic.ALERTS, LOOK_BACK), outboxes), GRACE);
        count("sent", "Notifications that a receiver accepted.", to -> to.sent, registry);
        count("failed", "Attempts to notify a receiver that failed.", to -> to.failed, registry);
        GaugeWithCallback.builder()
                .name("heapflux_notifications_pending")
                .help("Incidents whose latest state a receiver has yet to accept.")
                .labelNames("receiver")
                .callback(sample -> receivers.forEach(to -> sample.call((double) to.outbox.pending(), to.name)))
                .register(registry);
    }

    private static Group group(Map<Topic<?>, Duration> lookBack, List<Outbox> outboxes) {
        return new Group(
                "notifications",
                lookBack,
                SoleOwnerAssignor.class,
                () -> new Paging(outboxes, lookBack.containsKey(Topic.RUNS), System.currentTimeMillis()));
    }

    private void count(String outcome, String help, Function<Receiver, LongAdder> count, PrometheusRegistry registry) {
        CounterWithCallback.builder()
                .name("heapflux_notifications_" + outcome + "_total")
                .help(help)
                .labelNames("receiver")
                .callback(sample ->
                        receivers.forEach(to -> sample.call(count.apply(to).doubleValue(), to.name)))
                .register(registry);
    }

    /** Begins to read. The topics exist. */
    public void start(Connection connection) {
        for (Receiver receiver : receivers) {
            Thread thread = new Thread(receiver, receiver.name);
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
        }
        if (!receivers.isEmpty()) {
            reader.start(connection);
        }
    }

    /** Gives the alerts that are committed by now a few seconds to go out. The next sender sends the rest. */
    @Override
    public void close() {
        reader.stop();
        threads.forEach(Thread::interrupt);
    }
}
