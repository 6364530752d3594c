package io.heapflux.bench;

import com.sun.management.ThreadMXBean;
import io.heapflux.engine.GcReason;
import io.heapflux.engine.GcType;
import io.heapflux.engine.Heap;
import io.heapflux.engine.HeapSettings;
import io.heapflux.engine.Mutator;
import io.heapflux.engine.workload.BinaryTrees;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** The engine against plain objects under Serial GC, and what its allocation and young pauses depend on. */
final class EngineBenchmark {
    private static final int ROUNDS = 5;
    private static final int PAUSE_ROUNDS = 41;
    private static final int MB = 1 << 20;

    /** Semispaces so large that nothing below collects unless it asks to. */
    private static final HeapSettings ROOMY = HeapSettings.of("bench").withSizes(32 * MB, 32 * MB, 512 * MB);

    private EngineBenchmark() {}

    static void run(Scorecard card) throws Exception {
        binaryTrees(card);
        card.atMost("hostBytesPerMillionObjects", "host bytes per million objects allocated", hostGarbage(), 0);
        youngPauses(card);
    }

    private static void binaryTrees(Scorecard card) throws IOException, InterruptedException {
        Samples ours = new Samples();
        Samples serial = new Samples();
        Samples events = new Samples();
        for (int round = 0; round < ROUNDS; round++) {
            // The engine's heap lies within its host's, which therefore has to be the larger.
            long[] engine = trees("engine", 3 * EngineTrees.HEAP_MB);
            long[] plain = trees("plain", EngineTrees.HEAP_MB);
            if (engine[0] != plain[0]) {
                throw new IllegalStateException("The engine counted " + engine[0] + " nodes, not " + plain[0]);
            }
            ours.values().add(engine[1] / 1e9);
            serial.values().add(plain[1] / 1e9);
            events.values().add(100.0 * engine[2] / engine[1]);
        }
        card.figure("engineSeconds", "binary trees, 256 MB: engine, seconds", ours);
        card.figure("serialSeconds", "binary trees, 256 MB: Serial GC, seconds", serial);
        card.atMost("vsSerial", "binary trees: times as long as Serial GC", ours.over(serial), 2);
        card.atMost("eventPercent", "binary trees: percent of the time on events", events, 2);
    }

    private static long[] trees(String side, int hostMb) throws IOException, InterruptedException {
        String output = Commands.output(Commands.java(
                "-XX:+UseSerialGC",
                "-Xms" + hostMb + "m",
                "-Xmx" + hostMb + "m",
                "-cp",
                Commands.CLASSPATH,
                EngineTrees.class.getName(),
                side));
        return Arrays.stream(output.strip().split(" ", -1))
                .mapToLong(Long::parseLong)
                .toArray();
    }

    /** Includes the refreshes of the thread-local heap, once both semispaces have been committed. */
    private static Samples hostGarbage() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Samples bytes = new Samples();
        try (Heap heap = Heap.create(ROOMY, event -> {});
                Mutator mutator = heap.attach()) {
            for (int round = 0; round < 2 + ROUNDS; round++) {
                int scope = mutator.openScope();
                long before = threads.getCurrentThreadAllocatedBytes();
                int objects = BinaryTrees.countNodes(mutator, BinaryTrees.build(mutator, 19));
                long after = threads.getCurrentThreadAllocatedBytes();
                bytes.values().add((after - before) * 1e6 / objects);
                mutator.closeScope(scope);
                mutator.collect(GcType.YOUNG, GcReason.HINT);
            }
        }
        return bytes.skip(2);
    }

    private static void youngPauses(Scorecard card) {
        try (AgedHeap small = new AgedHeap(17);
                AgedHeap large = new AgedHeap(22)) {
            Samples base = new Samples();
            Samples largeOld = new Samples();
            Samples moreSurvivors = new Samples();
            for (int round = 0; round < PAUSE_ROUNDS; round++) {
                base.values().add(small.youngPauseMs(15));
                largeOld.values().add(large.youngPauseMs(15));
                moreSurvivors.values().add(small.youngPauseMs(18));
            }
            card.figure("youngPauseMs", "young pause, 1 MB survives, 4 MB old: ms", base);
            card.atMost(
                    "pauseVsOldSize", "young pause, 32 times the old bytes: times as long", largeOld.over(base), 1.5);
            card.atLeast(
                    "pauseVsSurvivors",
                    "young pause, 8 times the survivors: times as long",
                    moreSurvivors.over(base),
                    4);
        }
    }

    /** A heap with one tree in its old generation. */
    private static final class AgedHeap implements AutoCloseable {
        private final AtomicLong lastPauseNs = new AtomicLong();
        private final Heap heap = Heap.create(ROOMY, event -> {
            if (event.getCollection() != null && event.getCollection().getPauseNs() != null) {
                lastPauseNs.set(event.getCollection().getPauseNs());
            }
        });
        private final Mutator mutator = heap.attach();

        AgedHeap(int oldDepth) {
            BinaryTrees.build(mutator, oldDepth);
            mutator.collect(GcType.YOUNG, GcReason.HINT);
            mutator.collect(GcType.OLD, GcReason.HINT);
        }

        double youngPauseMs(int survivorDepth) {
            int scope = mutator.openScope();
            BinaryTrees.build(mutator, survivorDepth);
            mutator.collect(GcType.YOUNG, GcReason.HINT);
            mutator.closeScope(scope);
            return lastPauseNs.get() / 1e6;
        }

        @Override
        public void close() {
            heap.close();
        }
    }
}
