package io.heapflux.engine.workload;

import io.heapflux.engine.Mutator;
import java.util.SplittableRandom;

/**
 * The steady service, which also loads ten tables, each with rows of another size, and keeps one row in twelve. The
 * rows that stay pin their runs, and no other size can use the free slots. Once all are loaded it reloads one a minute,
 * so the live set is flat while most of the old space stays empty.
 */
final class FragmentingService implements Application {
    private static final int[] ROW_BYTES = {48, 72, 96, 120, 144, 176, 208, 240, 272, 304};
    private static final int HEADER_BYTES = 8;
    private static final int LOAD_BYTES_PER_TICK = 8192;
    private static final int LOAD_TICKS = 8 * TICKS_PER_SECOND;

    /** By then the last row has been promoted. */
    private static final int FILTER_TICK = 12 * TICKS_PER_SECOND;

    private static final int RELOAD_TICKS = 60 * TICKS_PER_SECOND;
    private static final int ROWS_PER_KEPT_ROW = 12;

    private final Mutator mutator;
    private final SplittableRandom random;
    private final SteadyService service;

    /** The rows kept of each table, and in the last slot all rows of the one being loaded. */
    private final long tables;

    private long loads;
    private int loadTick;

    FragmentingService(Mutator mutator, SplittableRandom random) {
        this.mutator = mutator;
        this.random = random.split();
        this.service = new SteadyService(mutator, random);
        this.tables = mutator.allocate(ROW_BYTES.length + 1, 0);
    }

    @Override
    public void work(long tick) {
        service.work(tick);
        int table = (int) (loads % ROW_BYTES.length);
        int scope = mutator.openScope();
        if (loadTick < LOAD_TICKS) {
            load(ROW_BYTES[table]);
        } else if (loadTick == FILTER_TICK) {
            filter(table);
        }
        mutator.closeScope(scope);
        if (++loadTick > (loads + 1 < ROW_BYTES.length ? FILTER_TICK : RELOAD_TICKS)) {
            loadTick = 0;
            loads++;
        }
    }

    private void load(int rowBytes) {
        int rowsPerTick = LOAD_BYTES_PER_TICK / rowBytes;
        if (loadTick == 0) {
            mutator.setReference(tables, ROW_BYTES.length, mutator.allocate(rowsPerTick * LOAD_TICKS, 0));
        }
        long rows = mutator.getReference(tables, ROW_BYTES.length);
        for (int row = 0; row < rowsPerTick; row++) {
            mutator.setReference(rows, loadTick * rowsPerTick + row, mutator.allocate(0, rowBytes - HEADER_BYTES));
        }
    }

    private void filter(int table) {
        long rows = mutator.getReference(tables, ROW_BYTES.length);
        int keptRows = mutator.referenceCount(rows) / ROWS_PER_KEPT_ROW;
        long kept = mutator.allocate(keptRows, 0);
        for (int index = 0; index < keptRows; index++) {
            int row = index * ROWS_PER_KEPT_ROW + random.nextInt(ROWS_PER_KEPT_ROW);
            mutator.setReference(kept, index, mutator.getReference(rows, row));
        }
        mutator.setReference(tables, table, kept);
        mutator.setReference(tables, ROW_BYTES.length, Mutator.NULL);
    }
}
