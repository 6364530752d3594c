package io.heapflux.bench.faults;

import io.heapflux.bench.rig.Holds;
import io.heapflux.bench.rig.Holds.Hold;
import io.heapflux.bench.rig.Holds.Leg;
import io.heapflux.schemas.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.protocol.ApiKeys;

/** Chooses the requests that the proxies hold. */
final class Delays {
    /** Taken in turn. One that only a rebalance or a recovery sends is held when the next of those comes. */
    private static final List<ApiKeys> APIS = List.of(
            ApiKeys.OFFSET_FETCH,
            ApiKeys.JOIN_GROUP,
            ApiKeys.PRODUCE,
            ApiKeys.TXN_OFFSET_COMMIT,
            ApiKeys.END_TXN,
            ApiKeys.HEARTBEAT,
            ApiKeys.SYNC_GROUP,
            ApiKeys.INIT_PRODUCER_ID,
            ApiKeys.FIND_COORDINATOR,
            ApiKeys.METADATA,
            ApiKeys.FETCH,
            ApiKeys.OFFSET_COMMIT);

    /** From below all timeouts to above the 10 s for which a producer blocks. */
    private static final int LEAST_MS = 500;

    private static final int MOST_MS = 13_000;
    private static final Duration OFFSET_FETCH_HOLD = Duration.ofSeconds(2);
    private static final Duration END_TXN_HOLD = Duration.ofSeconds(11);
    private static final Duration REBALANCE_LIMIT = Duration.ofSeconds(20);
    /** A lane's consumer and producer have one client id, which begins so. The other groups' ids have it within. */
    private static final String JOB = Topic.DEFAULT_PREFIX + "job";

    private final Holds holds;
    private final Random random;
    private final Map<Leg, Integer> turns = new EnumMap<>(Leg.class);

    Delays(Holds holds, Random random) {
        this.holds = holds;
        this.random = random;
    }

    void holdNext(Leg leg) {
        ApiKeys api = APIS.get((turns.merge(leg, 1, Integer::sum) - 1) % APIS.size());
        Duration length = Duration.ofMillis(random.nextInt(LEAST_MS, MOST_MS));
        holds.add(new Hold(api, client -> client.contains(JOB), leg, length, client -> {}));
    }

    interface Rebalance {
        void cause() throws Exception;
    }

    /**
     * Makes each lane that gains a partition give up on its question for that offset, and then on a commit. When it has
     * recovered, Kafka's client still has the old answer, which lacks the lane's other partitions.
     *
     * @return whether a lane went through that
     */
    boolean leaveStaleOffsets(Rebalance rebalance) throws Exception {
        Set<String> lanes = ConcurrentHashMap.newKeySet();
        CountDownLatch commitHeld = new CountDownLatch(1);
        List<Hold> questions = new ArrayList<>();
        for (int lane = 0; lane < Crew.SEATS; lane++) {
            questions.add(new Hold(
                    ApiKeys.OFFSET_FETCH,
                    client -> client.startsWith(JOB) && !client.contains("services") && lanes.add(client),
                    Leg.REQUEST,
                    OFFSET_FETCH_HOLD,
                    client -> holds.add(new Hold(
                            ApiKeys.END_TXN,
                            client::equals,
                            Leg.REQUEST,
                            END_TXN_HOLD,
                            same -> commitHeld.countDown()))));
        }
        questions.forEach(holds::add);
        rebalance.cause();
        boolean held = commitHeld.await(REBALANCE_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        if (held) {
            Thread.sleep(END_TXN_HOLD.toMillis());
        }
        questions.forEach(holds::cancel);
        return held;
    }
}
