package io.heapflux.engine.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;
import org.junit.jupiter.api.Test;

class HeapVerifierTest {
    private final Spaces spaces = Spaces.create(Memory.local(16 << 20, null), 256 << 10);
    private final CellTable<CellTable.Cell> roots = new CellTable<>(cell -> {});
    private final int old = withOneSlot(spaces.old().movable().allocate(4));

    @Test
    void findsAStoreThatMissedTheWriteBarrier() {
        store(old, newYoung());

        assertCorrupt("not remembered");
    }

    @Test
    void findsADanglingReference() {
        store(old, old + 4);

        assertCorrupt("not allocated");
    }

    @Test
    void findsAStaleRememberedSlot() {
        remember(old);

        assertCorrupt("counted 1 remembered slots but found 0");
    }

    @Test
    void findsBytesThatNoObjectAccountsFor() {
        newYoung();

        assertCorrupt("counted 16 young bytes but found 0");
    }

    @Test
    void aYoungCollectionDoesNotReadOldObjectsThatAreNotRemembered() {
        int unreadable = spaces.old().movable().allocate(4);
        Layout.writeHeader(spaces.memory().words(unreadable), Address.offset(unreadable), Layout.MAX_LENGTH, 0);
        roots.add(new CellTable.Cell(), unreadable);
        store(old, newYoung());
        remember(old);

        assertThat(new GenerationalPlan(spaces, roots, new Globals()).evacuateYoung(new PhaseTimer(() -> 0), false))
                .isEqualTo(new Survival(0, 16, false));
        assertCorrupt("runs past its region");
    }

    private int newYoung() {
        int address = withOneSlot(spaces.young().reserve().allocate(4, 1));
        spaces.young().flip(16);
        return address;
    }

    private int withOneSlot(int address) {
        Layout.writeHeader(spaces.memory().words(address), Address.offset(address), 1, 0);
        return address;
    }

    private void store(int object, int referent) {
        spaces.memory().words(object)[Layout.firstSlot(Address.offset(object))] = referent;
    }

    private void remember(int object) {
        spaces.toYoung().add(spaces.memory().region(object), Layout.firstSlot(Address.offset(object)));
    }

    private void assertCorrupt(String fault) {
        assertThatIllegalStateException()
                .isThrownBy(() -> HeapVerifier.verify(spaces, roots, replacement -> {}))
                .withMessageContaining(fault);
    }
}
