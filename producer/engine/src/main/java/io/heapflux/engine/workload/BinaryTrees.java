package io.heapflux.engine.workload;

import io.heapflux.engine.Mutator;

/** Perfect binary trees, as in the benchmark of that name. A node has two references and takes 16 bytes. */
public final class BinaryTrees {
    private BinaryTrees() {}

    /** Builds a tree from the leaves up. One of depth 0 is a single node. */
    public static long build(Mutator mutator, int depth) {
        if (depth == 0) {
            return mutator.allocate(2, 0);
        }
        int scope = mutator.openScope();
        build(mutator, depth - 1);
        build(mutator, depth - 1);
        return mutator.construct(scope, 2, 0);
    }

    public static int countNodes(Mutator mutator, long tree) {
        int scope = mutator.openScope();
        long left = mutator.getReference(tree, 0);
        if (left == Mutator.NULL) {
            // No handle was made, so the scope needs no closing.
            return 1;
        }
        int nodes = 1 + countNodes(mutator, left) + countNodes(mutator, mutator.getReference(tree, 1));
        mutator.closeScope(scope);
        return nodes;
    }
}
