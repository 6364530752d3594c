package io.heapflux.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;

/** Makes the same random changes to a heap and to a graph of plain Java objects, and compares the two. */
final class GraphModel {
    private static final int ROOTS = 24;

    private static final class Node {
        final Node[] references;
        final byte[] payload;
        final boolean shared;

        Node(int references, int payloadBytes, boolean shared) {
            this.shared = shared;
            this.references = new Node[references];
            this.payload = new byte[payloadBytes];
        }

        long bytes() {
            return (8 + 4L * references.length + payload.length + 7) / 8 * 8;
        }
    }

    private record Pair(Node node, long handle) {}

    private final Mutator mutator;
    private final Random random;
    private final Node[] nodes = new Node[ROOTS];
    private final Root[] roots = new Root[ROOTS];
    private final Node[] weakNodes = new Node[ROOTS];
    private final WeakRoot[] weakRoots = new WeakRoot[ROOTS];
    private final boolean sharing;
    long allocatedBytes;

    /** What the last comparison reached in the shared heap. */
    long reachableSharedBytes;

    GraphModel(Mutator mutator, long seed) {
        this(mutator, seed, false);
    }

    GraphModel(Mutator mutator, long seed, boolean sharing) {
        this.sharing = sharing;
        this.mutator = mutator;
        this.random = new Random(seed);
    }

    void mutate(int steps) {
        for (int step = 0; step < steps; step++) {
            mutate();
        }
    }

    void mutate() {
        int scope = mutator.openScope();
        try {
            int choice = random.nextInt(100);
            if (choice < 70) {
                // The target is found first, so that its handle has to outlast any collection.
                Pair target = pick();
                insert(target, allocate());
            } else if (choice < 88) {
                link(pick(), random.nextInt(4) == 0 ? null : pick());
            } else if (choice < 90) {
                setWeakRoot(pick());
            } else if (choice < 92) {
                link(pick(), openWeakRoot());
            } else if (choice < 99) {
                scribble(pick());
            } else {
                setRoot(random.nextBoolean() ? null : pick());
            }
        } finally {
            mutator.closeScope(scope);
        }
    }

    /** Asserts that both graphs have the same shape and contents, and returns the reachable bytes that are not shared. */
    long compare() {
        int scope = mutator.openScope();
        ArrayDeque<Pair> pending = new ArrayDeque<>();
        for (int index = 0; index < ROOTS; index++) {
            if (nodes[index] != null) {
                pending.add(new Pair(nodes[index], mutator.open(roots[index])));
            }
        }
        IdentityHashMap<Node, Long> seen = new IdentityHashMap<>();
        while (!pending.isEmpty()) {
            Pair pair = pending.remove();
            Long earlier = seen.putIfAbsent(pair.node, pair.handle);
            if (earlier != null) {
                assertThat(mutator.isSame(earlier, pair.handle)).isTrue();
            } else {
                compare(pair, pending);
            }
        }
        for (int index = 0; index < ROOTS; index++) {
            Long handle = seen.get(weakNodes[index]);
            if (handle != null) {
                assertThat(mutator.isSame(handle, mutator.open(weakRoots[index])))
                        .isTrue();
            }
        }
        mutator.closeScope(scope);
        reachableSharedBytes = bytes(seen, true);
        return bytes(seen, false);
    }

    private static long bytes(IdentityHashMap<Node, Long> seen, boolean shared) {
        return seen.entrySet().stream()
                .map(Map.Entry::getKey)
                .filter(node -> node.shared == shared)
                .mapToLong(Node::bytes)
                .sum();
    }

    private void compare(Pair pair, ArrayDeque<Pair> pending) {
        assertThat(mutator.referenceCount(pair.handle)).isEqualTo(pair.node.references.length);
        byte[] payload = new byte[mutator.payloadBytes(pair.handle)];
        mutator.getBytes(pair.handle, 0, payload);
        assertThat(Arrays.mismatch(payload, pair.node.payload)).isEqualTo(-1);
        for (int index = 0; index < pair.node.references.length; index++) {
            long handle = mutator.getReference(pair.handle, index);
            if (pair.node.references[index] != null) {
                pending.add(new Pair(pair.node.references[index], handle));
            } else if (handle != Mutator.NULL) {
                throw new AssertionError("Slot " + index + " should be null");
            }
        }
    }

    /** Mostly small objects, with every bracket, large objects and both kinds of huge object among them. */
    private Pair allocate() {
        int kind = random.nextInt(1000);
        int references = kind == 0 ? 44_000 + random.nextInt(40_000) : random.nextInt(kind < 20 ? 700 : 5);
        int payloadBytes = random.nextInt(kind < 4 ? 300_000 : kind < 80 ? 9000 : kind < 400 ? 600 : 40);
        int place = random.nextInt(20);
        boolean shared = sharing && place < 3;
        long handle;
        if (shared) {
            handle = place == 0
                    ? mutator.allocateSharedNonMovable(references, payloadBytes)
                    : mutator.allocateShared(references, payloadBytes);
        } else {
            handle = place == 19
                    ? mutator.allocateNonMovable(references, payloadBytes)
                    : mutator.allocate(references, payloadBytes);
        }
        Pair pair = new Pair(new Node(references, payloadBytes, shared), handle);
        allocatedBytes += shared ? 0 : pair.node.bytes();
        scribble(pair);
        return pair;
    }

    private Pair pick() {
        int root = random.nextInt(ROOTS);
        if (nodes[root] == null) {
            return null;
        }
        Pair pair = new Pair(nodes[root], mutator.open(roots[root]));
        for (int steps = random.nextInt(12); steps > 0 && pair.node.references.length > 0; steps--) {
            int index = random.nextInt(pair.node.references.length);
            if (pair.node.references[index] != null) {
                pair = follow(pair, index);
            }
        }
        return pair;
    }

    private Pair follow(Pair from, int index) {
        return new Pair(from.node.references[index], mutator.getReference(from.handle, index));
    }

    /** Usually keeps what the slot held behind the new object, so that the graph grows deep. */
    private void insert(Pair target, Pair fresh) {
        if (target == null) {
            setRoot(fresh);
        } else if (target.node.references.length > 0) {
            int index = random.nextInt(target.node.references.length);
            if (fresh.node.references.length > 0 || target.node.references[index] == null) {
                link(fresh, follow(target, index));
                link(target, index, fresh);
            }
        }
    }

    private void link(Pair from, Pair to) {
        if (from != null && from.node.references.length > 0) {
            link(from, random.nextInt(from.node.references.length), to);
        }
    }

    private void link(Pair from, int index, Pair to) {
        Node referent = to == null ? null : to.node;
        if (referent == null || referent.shared || !from.node.shared) {
            from.node.references[index] = referent;
            mutator.setReference(from.handle, index, to == null ? Mutator.NULL : to.handle);
        }
    }

    private void setWeakRoot(Pair pair) {
        int index = random.nextInt(ROOTS);
        if (pair != null) {
            if (weakRoots[index] != null) {
                weakRoots[index].close();
            }
            weakNodes[index] = pair.node;
            weakRoots[index] = mutator.newWeakRoot(pair.handle);
        }
    }

    /** It may bring back an object that was unreachable, which must then be whole. */
    private Pair openWeakRoot() {
        int index = random.nextInt(ROOTS);
        long handle = weakRoots[index] == null ? Mutator.NULL : mutator.open(weakRoots[index]);
        return handle == Mutator.NULL ? null : new Pair(weakNodes[index], handle);
    }

    private void scribble(Pair pair) {
        if (pair != null) {
            byte[] bytes = new byte[Math.min(pair.node.payload.length, random.nextInt(64))];
            random.nextBytes(bytes);
            int offset = random.nextInt(pair.node.payload.length - bytes.length + 1);
            System.arraycopy(bytes, 0, pair.node.payload, offset, bytes.length);
            mutator.setBytes(pair.handle, offset, bytes);
        }
    }

    private void setRoot(Pair pair) {
        int index = random.nextInt(ROOTS);
        if (roots[index] != null) {
            roots[index].close();
        }
        nodes[index] = pair == null ? null : pair.node;
        roots[index] = pair == null ? null : mutator.newRoot(pair.handle);
    }

    void dropRoots() {
        for (int count = 0; count < ROOTS; count++) {
            setRoot(null);
        }
    }
}
