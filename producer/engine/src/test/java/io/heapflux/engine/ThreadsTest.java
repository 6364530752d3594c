package io.heapflux.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Real threads and a real marker. The seeds decide the work, and the scheduler its order. */
class ThreadsTest {
    private static final int THREADS = 4;
    private static final HeapSettings VERIFIED = TestHeap.SMALL.withVerify(true);

    private interface Work {
        void run(int thread) throws Exception;
    }

    @Property(tries = 4, seed = "1", shrinking = ShrinkingMode.OFF)
    void threadsOfTwoHeapsLoseNothingWhateverTheOthersCollect(@ForAll long seed) throws Exception {
        List<List<Event>> runs = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        AtomicLong localBytes = new AtomicLong();
        AtomicLong sharedBytes = new AtomicLong();
        try (SharedHeap shared = SharedHeap.create(VERIFIED, runs.get(0)::add);
                Heap first = shared.newHeap(VERIFIED, runs.get(1)::add);
                Heap second = shared.newHeap(VERIFIED, runs.get(2)::add)) {
            inParallel(thread -> {
                Heap heap = thread % 2 == 0 ? first : second;
                try (Mutator mutator = heap.attach()) {
                    GraphModel model = new GraphModel(mutator, seed + thread, true);
                    churn(heap, mutator, model, new Random(seed + thread));
                    localBytes.addAndGet(model.compare());
                    sharedBytes.addAndGet(model.reachableSharedBytes);
                }
            });
            first.attach().collect(GcType.OLD, GcReason.HINT);
            second.attach().collect(GcType.OLD, GcReason.HINT);
            second.attach().collect(GcType.SHARED, GcReason.HINT);
        }

        assertThat(EventContract.check(runs.get(0))).isEqualTo(sharedBytes.get());
        assertThat(EventContract.check(runs.get(1)) + EventContract.check(runs.get(2)))
                .isEqualTo(localBytes.get());
    }

    @Test
    void threadsThatSwapObjectsThroughOneTableLoseNoneWhileItIsMarked() throws Exception {
        int slots = 20_000;
        try (Heap heap = Heap.create(TestHeap.SMALL, event -> {})) {
            Root root = newTable(heap, slots);
            Object[] locks = new Object[64];
            Arrays.setAll(locks, index -> new Object());
            inParallel(thread -> {
                Random random = new Random(thread);
                try (Mutator mutator = heap.attach()) {
                    long table = mutator.open(root);
                    for (int step = 0; step < 100_000; step++) {
                        int scope = mutator.openScope();
                        int from = random.nextInt(slots);
                        int to = from % locks.length + locks.length * random.nextInt(slots / locks.length);
                        // No safepoint lies within, so whoever holds the lock is running and will let go.
                        synchronized (locks[from % locks.length]) {
                            long moved = mutator.getReference(table, from);
                            mutator.setReference(table, from, mutator.getReference(table, to));
                            mutator.setReference(table, to, moved);
                        }
                        mutator.allocate(0, 24);
                        mutator.closeScope(scope);
                        if (step % 2000 == 0) {
                            heap.tick();
                            heap.startMarking(GcReason.HINT);
                        }
                    }
                }
            });

            Mutator mutator = heap.attach();
            long table = mutator.open(root);
            BitSet found = new BitSet();
            for (int index = 0; index < slots; index++) {
                found.set(mutator.getInt(mutator.getReference(mutator.getReference(table, index), 0), 0));
            }
            mutator.collect(GcType.OLD, GcReason.HINT);
            assertThat(found.cardinality()).isEqualTo(slots);
            assertThat(heap.usedBytes()).isEqualTo(8 + slots * (4 + 16 + 16));
        }
    }

    @Test
    void threadsThatWriteBytesOfOneWordKeepEachOthers() throws Exception {
        try (Heap heap = Heap.create(VERIFIED, event -> {});
                Mutator main = heap.attach()) {
            Root root = main.newRoot(main.allocate(0, THREADS));
            main.park();
            inParallel(thread -> {
                try (Mutator mutator = heap.attach()) {
                    long object = mutator.open(root);
                    byte[] own = new byte[1];
                    for (int count = 0; count < 100_001; count++) {
                        mutator.getBytes(object, thread, own);
                        own[0]++;
                        mutator.setBytes(object, thread, own);
                    }
                }
            });
            main.unpark();

            assertThat(main.getInt(main.open(root), 0)).isEqualTo(0xA1A1A1A1);
        }
    }

    @Test
    void aCollectionWaitsForNeitherAParkedThreadNorOneThatHasEnded() throws Exception {
        try (Heap heap = Heap.create(VERIFIED, event -> {});
                Mutator main = heap.attach()) {
            long object = main.allocate(0, 4);
            main.setInt(object, 0, 7);
            main.park();
            for (int count = 0; count < 2; count++) {
                Thread thread = new Thread(() -> heap.attach().collect(GcType.COMPRESS, GcReason.HINT));
                thread.start();
                thread.join();
            }
            main.unpark();

            assertThat(main.getInt(object, 0)).isEqualTo(7);
            assertThat(heap.runtimeStat("art.gc.gc-count")).isEqualTo("2");
        }
    }

    private static void churn(Heap heap, Mutator mutator, GraphModel model, Random random) {
        for (int round = 0; round < 12; round++) {
            heap.startMarking(GcReason.HINT);
            model.mutate(300);
            int choice = random.nextInt(10);
            if (choice < GcType.values().length) {
                mutator.collect(List.of(GcType.values()).get(choice), GcReason.HINT);
            } else if (choice == 9) {
                mutator.finishMarking(GcReason.HINT);
            } else {
                heap.tick();
                heap.runtimeStats();
            }
            model.compare();
        }
    }

    private static Root newTable(Heap heap, int slots) {
        try (Mutator mutator = heap.attach()) {
            long table = mutator.allocate(slots, 0);
            for (int index = 0; index < slots; index++) {
                int scope = mutator.openScope();
                mutator.setInt(mutator.allocate(0, 4), 0, index);
                mutator.setReference(table, index, mutator.construct(scope, 1, 0));
                mutator.closeScope(scope);
            }
            return mutator.newRoot(table);
        }
    }

    private static void inParallel(Work work) throws InterruptedException, ExecutionException {
        AtomicInteger numbers = new AtomicInteger();
        Callable<Void> task = () -> {
            work.run(numbers.getAndIncrement());
            return null;
        };
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Void> result : pool.invokeAll(Collections.nCopies(THREADS, task))) {
                result.get();
            }
        } finally {
            pool.shutdown();
        }
    }
}
