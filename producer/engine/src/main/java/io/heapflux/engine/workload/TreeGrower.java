package io.heapflux.engine.workload;

import io.heapflux.engine.Mutator;
import java.util.SplittableRandom;

/** Builds and checks small binary trees without end, beside a large one that stays and one that is often replaced. */
final class TreeGrower implements Application {
    private static final int LONG_LIVED_DEPTH = 16;
    private static final int REPLACED_DEPTH = 14;
    private static final int REPLACEMENT_TICKS = 3 * TICKS_PER_SECOND;
    private static final int NODES_PER_TICK = 4096;

    private final Mutator mutator;
    private final SplittableRandom random;
    private final long forest;

    TreeGrower(Mutator mutator, SplittableRandom random) {
        this.mutator = mutator;
        this.random = random;
        this.forest = mutator.allocate(2, 0);
    }

    @Override
    public void work(long tick) {
        int scope = mutator.openScope();
        if (tick == 0) {
            mutator.setReference(forest, 0, grow(LONG_LIVED_DEPTH));
        } else if (tick % REPLACEMENT_TICKS == 0) {
            mutator.setReference(forest, 1, grow(REPLACED_DEPTH));
        }
        for (int nodes = 0; nodes < NODES_PER_TICK; ) {
            int depth = random.nextInt(4, 11);
            grow(depth);
            nodes += nodesAt(depth);
        }
        mutator.closeScope(scope);
    }

    private long grow(int depth) {
        long tree = BinaryTrees.build(mutator, depth);
        if (BinaryTrees.countNodes(mutator, tree) != nodesAt(depth)) {
            throw new IllegalStateException("A tree of depth " + depth + " has lost nodes");
        }
        return tree;
    }

    private static int nodesAt(int depth) {
        return (2 << depth) - 1;
    }
}
