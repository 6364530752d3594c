package io.heapflux.engine.space;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BracketsTest {
    @ParameterizedTest
    @CsvSource({"8, 502, 1", "24, 166, 1", "128, 31, 1", "512, 7, 1", "1024, 7, 2", "2048, 7, 4"})
    void runsHaveRosAllocsShape(int slotBytes, int slots, int pages) {
        assertThat(Brackets.slotsPerRun(Brackets.of(slotBytes))).isEqualTo(slots);
        assertThat(Brackets.pagesPerRun(Brackets.of(slotBytes))).isEqualTo(pages);
    }

    @Test
    void everySizeGetsTheSmallestSlotThatHoldsIt() {
        for (int bytes = 1; bytes <= Brackets.LARGEST_BYTES; bytes++) {
            int bracket = Brackets.of(bytes);
            assertThat(bytes).isBetween(Brackets.slotBytes(bracket - 1) + 1, Brackets.slotBytes(bracket));
        }
        assertThat(Brackets.of(Brackets.LARGEST_BYTES)).isEqualTo(Brackets.COUNT - 1);
    }
}
