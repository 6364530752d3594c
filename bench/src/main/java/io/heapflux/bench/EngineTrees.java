package io.heapflux.bench;

import static java.util.Objects.requireNonNull;

import io.heapflux.engine.Heap;
import io.heapflux.engine.HeapClock;
import io.heapflux.engine.HeapSettings;
import io.heapflux.engine.Mutator;
import io.heapflux.engine.workload.BinaryTrees;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Binary trees in a process of its own, on the engine or on plain objects. It prints the nodes counted, the
 * nanoseconds of its best warm pass, and how many of those went on events.
 */
final class EngineTrees {
    static final int HEAP_MB = 256;
    private static final int MAX_DEPTH = 18;
    private static final int MIN_DEPTH = 4;
    private static final int WARM_UP_DEPTH = 16;
    private static final int PASSES = 3;

    private record Node(@Nullable Node left, @Nullable Node right) {
        static Node build(int depth) {
            return depth == 0 ? new Node(null, null) : new Node(build(depth - 1), build(depth - 1));
        }

        @SuppressWarnings("NullAway") // A node has two children or none, and the engine's side tests one too.
        int count() {
            return left == null ? 1 : 1 + left.count() + right.count();
        }
    }

    /**
     * Encodes each event, and adds up all that events cost: the phase that merges counters and sizes the spaces, and
     * the time from the end of a pause until its last event is encoded. A comparison with a silent run would drown in
     * the noise between runs.
     */
    private static final class EventCost implements Consumer<Event> {
        final HeapClock clock = HeapClock.system();
        private final RecordEncoder encoder = new RecordEncoder();
        private long lastReturnNs;
        long totalNs;

        @Override
        public void accept(Event event) {
            encoder.encode(event);
            // An allocation event is dated at the start of its pause, so its time counts with the event after it.
            if (event.getAllocation() == null) {
                long nowNs = clock.nowNs();
                totalNs += nowNs - Math.max(requireNonNull(event.getEndNs()), lastReturnNs) + initializeNs(event);
                lastReturnNs = nowNs;
            }
        }

        private static long initializeNs(Event event) {
            GcCollection collection = event.getCollection();
            List<Phase> phases = collection == null ? List.of() : collection.getPhases();
            for (Phase phase : phases) {
                if (phase.getName().equals("Initialize")) {
                    return phase.getDurationNs();
                }
            }
            return 0;
        }
    }

    private EngineTrees() {}

    public static void main(String[] args) {
        if (args[0].equals("engine")) {
            EventCost cost = new EventCost();
            HeapSettings settings = HeapSettings.of("trees")
                    .withSizes(2 << 20, 32 << 20, HEAP_MB << 20)
                    .withClock(cost.clock);
            try (Heap heap = Heap.create(settings, cost);
                    Mutator mutator = heap.attach()) {
                measure(depth -> onEngine(mutator, depth), () -> cost.totalNs);
            }
        } else {
            measure(EngineTrees::onPlainObjects, () -> 0);
        }
    }

    private static void measure(IntUnaryOperator pass, LongSupplier eventNs) {
        int nodes = pass.applyAsInt(WARM_UP_DEPTH);
        long bestNs = Long.MAX_VALUE;
        long bestEventNs = 0;
        for (int count = 0; count < PASSES; count++) {
            long eventsBeforeNs = eventNs.getAsLong();
            long startNs = System.nanoTime();
            nodes = pass.applyAsInt(MAX_DEPTH);
            long elapsedNs = System.nanoTime() - startNs;
            if (elapsedNs < bestNs) {
                bestNs = elapsedNs;
                bestEventNs = eventNs.getAsLong() - eventsBeforeNs;
            }
        }
        System.out.println(nodes + " " + bestNs + " " + bestEventNs);
    }

    private static int onEngine(Mutator mutator, int maxDepth) {
        IntUnaryOperator buildAndCount = depth -> {
            int scope = mutator.openScope();
            int nodes = BinaryTrees.countNodes(mutator, BinaryTrees.build(mutator, depth));
            mutator.closeScope(scope);
            return nodes;
        };
        int nodes = buildAndCount.applyAsInt(maxDepth + 1);
        int scope = mutator.openScope();
        long longLived = BinaryTrees.build(mutator, maxDepth);
        nodes += churn(maxDepth, buildAndCount) + BinaryTrees.countNodes(mutator, longLived);
        mutator.closeScope(scope);
        return nodes;
    }

    private static int onPlainObjects(int maxDepth) {
        int nodes = Node.build(maxDepth + 1).count();
        Node longLived = Node.build(maxDepth);
        return nodes + churn(maxDepth, depth -> Node.build(depth).count()) + longLived.count();
    }

    private static int churn(int maxDepth, IntUnaryOperator buildAndCount) {
        int nodes = 0;
        for (int depth = MIN_DEPTH; depth <= maxDepth; depth += 2) {
            for (int trees = 1 << (maxDepth - depth + MIN_DEPTH); trees > 0; trees--) {
                nodes += buildAndCount.applyAsInt(depth);
            }
        }
        return nodes;
    }
}
