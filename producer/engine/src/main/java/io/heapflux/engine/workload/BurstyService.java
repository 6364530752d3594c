package io.heapflux.engine.workload;

import io.heapflux.engine.GcReason;
import io.heapflux.engine.GcType;
import io.heapflux.engine.Mutator;
import java.util.SplittableRandom;

/**
 * The steady service, with a bulk import in the last minute of every five. The import streams buffers, which drive the
 * young collections, and builds an index of 1.6 million small entries, which makes the old ones long. Like
 * many batch jobs it asks for a collection after each batch, and that one is not concurrent.
 */
final class BurstyService implements Application {
    private static final int CALM_TICKS = 240 * TICKS_PER_SECOND;
    private static final int CYCLE_TICKS = 300 * TICKS_PER_SECOND;
    private static final int INDEX_CHAINS = 65_536;
    private static final int INDEX_ENTRIES = 1_600_000;
    private static final int INDEXING_TICKS = 5 * TICKS_PER_SECOND;
    private static final int BATCH_TICKS = 20 * TICKS_PER_SECOND;
    private static final int BUFFERS_PER_TICK = 100;

    /** A fifth of the buffers wait to be written for about a second, which is long enough to be promoted. */
    private static final int QUEUED_BUFFERS_PER_TICK = 20;

    private static final int QUEUE_LENGTH = QUEUED_BUFFERS_PER_TICK * TICKS_PER_SECOND;

    private static final int INDEX = 0;
    private static final int QUEUE = 1;

    private final Mutator mutator;
    private final SplittableRandom random;
    private final SteadyService service;
    private final long bulkImport;
    private int queueTail;

    BurstyService(Mutator mutator, SplittableRandom random) {
        this.mutator = mutator;
        this.random = random.split();
        this.service = new SteadyService(mutator, random);
        this.bulkImport = mutator.allocate(2, 0);
    }

    @Override
    public void work(long tick) {
        service.work(tick);
        long importTick = tick % CYCLE_TICKS - CALM_TICKS;
        if (importTick >= 0) {
            runImport(importTick);
        } else if (tick > 0 && tick % CYCLE_TICKS == 0) {
            mutator.setReference(bulkImport, INDEX, Mutator.NULL);
            mutator.setReference(bulkImport, QUEUE, Mutator.NULL);
            // Calm traffic would take many minutes to reach the limit that the import has raised.
            mutator.collect(GcType.OLD, GcReason.HINT);
        }
    }

    private void runImport(long importTick) {
        int scope = mutator.openScope();
        if (importTick == 0) {
            mutator.setReference(bulkImport, INDEX, mutator.allocate(INDEX_CHAINS, 0));
            mutator.setReference(bulkImport, QUEUE, mutator.allocate(QUEUE_LENGTH, 0));
        }
        if (importTick < INDEXING_TICKS) {
            long index = mutator.getReference(bulkImport, INDEX);
            for (int count = 0; count < INDEX_ENTRIES / INDEXING_TICKS; count++) {
                addEntry(index);
            }
        }
        long queue = mutator.getReference(bulkImport, QUEUE);
        for (int count = 0; count < BUFFERS_PER_TICK; count++) {
            streamBuffer(queue, count < QUEUED_BUFFERS_PER_TICK);
        }
        if (importTick % BATCH_TICKS == INDEXING_TICKS) {
            mutator.collect(GcType.OLD, GcReason.SCRIPT);
        }
        mutator.closeScope(scope);
    }

    /**
     * Lengthens one chain and swaps it with another. The swap scatters each chain over the old space, so that marking
     * waits for memory at every entry, which a faster processor does little to shorten.
     */
    private void addEntry(long index) {
        int scope = mutator.openScope();
        int from = random.nextInt(INDEX_CHAINS);
        int to = random.nextInt(INDEX_CHAINS);
        long entry = mutator.allocate(1, 12);
        mutator.setInt(entry, 0, from);
        mutator.setReference(entry, 0, mutator.getReference(index, from));
        mutator.setReference(index, from, mutator.getReference(index, to));
        mutator.setReference(index, to, entry);
        mutator.closeScope(scope);
    }

    private void streamBuffer(long queue, boolean queued) {
        int scope = mutator.openScope();
        long buffer = mutator.allocate(0, random.nextInt(3072, 4089));
        if (queued) {
            mutator.setReference(queue, queueTail, buffer);
            queueTail = (queueTail + 1) % QUEUE_LENGTH;
        }
        mutator.closeScope(scope);
    }
}
