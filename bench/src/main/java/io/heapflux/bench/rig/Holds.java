package io.heapflux.bench.rig;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.protocol.ApiKeys;
import org.jspecify.annotations.Nullable;

/** The requests that the {@link KafkaProxy proxies} of a cluster are to hold. Any thread may call it. */
public final class Holds {
    public enum Leg {
        REQUEST,
        ANSWER
    }

    /**
     * Holds the next request of this kind from one of these clients, or the answer to it.
     *
     * @param onCatch is given the client's id, before the request goes on
     */
    public record Hold(ApiKeys api, Predicate<String> clients, Leg leg, Duration length, Consumer<String> onCatch) {}

    private final List<Hold> waiting = new ArrayList<>();
    private int caught;

    public synchronized void add(Hold hold) {
        waiting.add(hold);
    }

    /** Takes back a hold, unless it has caught its request. */
    public synchronized void cancel(Hold hold) {
        waiting.remove(hold);
    }

    public synchronized void cancelAll() {
        waiting.clear();
    }

    public synchronized int caught() {
        return caught;
    }

    /** Returns the latest hold that waits for this request, and uses it up. */
    synchronized @Nullable Hold claim(short apiKey, String client) {
        for (int i = waiting.size() - 1; i >= 0; i--) {
            Hold hold = waiting.get(i);
            if (hold.api().id == apiKey && hold.clients().test(client)) {
                waiting.remove(i);
                caught++;
                hold.onCatch().accept(client);
                return hold;
            }
        }
        return null;
    }
}
