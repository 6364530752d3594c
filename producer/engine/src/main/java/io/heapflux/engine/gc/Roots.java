package io.heapflux.engine.gc;

import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/** Addresses that are held outside the heap and keep objects alive. */
public interface Roots {
    /** Replaces each address that is not null. Called while the mutators are stopped. */
    void update(IntUnaryOperator replacement);

    default void forEach(IntConsumer visitor) {
        update(address -> {
            visitor.accept(address);
            return address;
        });
    }

    default Roots and(Roots others) {
        return replacement -> {
            update(replacement);
            others.update(replacement);
        };
    }
}
