package io.heapflux.engine;

/**
 * Keeps an object alive until it is closed. Unlike a handle it outlives scopes and mutators, so it is how an object
 * passes from one thread to the next. See {@link Mutator#newRoot} and {@link Mutator#open}.
 */
public final class Root implements AutoCloseable {
    private final World world;

    /** Guarded by the heap's lock. */
    int address;

    Root(World world, int address) {
        this.world = world;
        this.address = address;
    }

    /** Any thread may call it, any number of times. */
    @Override
    public void close() {
        world.remove(this);
    }
}
