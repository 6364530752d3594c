package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;
import java.util.function.IntUnaryOperator;

/**
 * The references that lead out of the young generation, as roots for collections that leave it in place. A semispace
 * has gaps and cannot be walked, so they are found by tracing, with the young mark bits.
 */
final class YoungReferents implements Roots {
    private final Memory memory;
    private final Roots starts;
    private final IntStack unscanned = new IntStack();

    /** Weak roots are starts too, because a mutator may yet open them. */
    YoungReferents(Spaces spaces, Roots roots, Roots weakRoots) {
        this.memory = spaces.memory();
        this.starts = roots.and(weakRoots).and(spaces.toYoung()::update);
    }

    @Override
    public void update(IntUnaryOperator replacement) {
        memory.clearYoungMarks();
        starts.forEach(this::visit);
        IntUnaryOperator step = address -> {
            visit(address);
            return address >= Address.OLD_START ? replacement.applyAsInt(address) : address;
        };
        while (!unscanned.isEmpty()) {
            int object = unscanned.pop();
            Layout.updateSlots(memory.words(object), Address.offset(object), step);
        }
    }

    private void visit(int address) {
        if (Address.isYoung(address) && memory.mark(address)) {
            unscanned.push(address);
        }
    }
}
