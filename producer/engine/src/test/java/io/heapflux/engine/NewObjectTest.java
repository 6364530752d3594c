package io.heapflux.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class NewObjectTest {
    private static final int OBJECTS = 2000;

    @Property(tries = 20, seed = "8")
    void isBlankInMemoryThatWasUsedBeforeAndHarmsNoNeighbour(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 400) int smallPerLarge) {
        Random random = new Random(seed);
        try (TestHeap test = new TestHeap()) {
            Mutator mutator = test.mutator;
            for (int round = 0; round < 4; round++) {
                int scope = mutator.openScope();
                long previous = mutator.allocate(0, 0);
                for (int count = 0; count < OBJECTS; count++) {
                    int payloadBytes = random.nextInt(random.nextInt(smallPerLarge) == 0 ? 2000 : 13);
                    long object = blankObject(mutator, random.nextInt(3), payloadBytes, random.nextInt(4));
                    assertThat(payload(mutator, previous)).isEqualTo(filled(mutator.payloadBytes(previous)));
                    mutator.setBytes(object, 0, filled(payloadBytes));
                    previous = object;
                }
                mutator.closeScope(scope);
                mutator.collect(GcType.YOUNG, GcReason.HINT);
            }
        }
    }

    private static long blankObject(Mutator mutator, int operands, int payloadBytes, int emptySlots) {
        int scope = mutator.openScope();
        for (int operand = 0; operand < operands; operand++) {
            mutator.allocate(0, 0);
        }
        int references = operands + emptySlots;
        long object = operands == 0
                ? mutator.allocate(references, payloadBytes)
                : mutator.construct(scope, references, payloadBytes);
        for (int slot = 0; slot < references; slot++) {
            assertThat(mutator.isNull(object, slot)).isEqualTo(slot >= operands);
        }
        assertThat(payload(mutator, object)).isEqualTo(new byte[payloadBytes]);
        return object;
    }

    private static byte[] payload(Mutator mutator, long object) {
        byte[] bytes = new byte[mutator.payloadBytes(object)];
        mutator.getBytes(object, 0, bytes);
        return bytes;
    }

    private static byte[] filled(int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) -1);
        return bytes;
    }
}
