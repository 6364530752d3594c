package io.heapflux.engine.gc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizingPolicyTest {
    private static final long MB = 1 << 20;
    private final SizingPolicy policy = new SizingPolicy(2 * MB, 16 * MB);

    @ParameterizedTest
    @CsvSource({
        "4, 81, 5000, 8",
        "4, 79, 5000, 4",
        "4, 0, 999, 8",
        "4, 0, 1000, 4",
        "4, 19, 5000, 2",
        "4, 21, 5000, 4",
        "2, 0, 5000, 2",
        "16, 90, 1, 16"
    })
    void aSemispaceFollowsSurvivalAndTheTimeItTakesToFill(long mb, long survivalPercent, long fillMs, long nextMb) {
        Survival survival = new Survival(mb * MB * survivalPercent / 100, 0, false);

        assertThat(policy.nextSemispaceBytes(mb * MB, survival, mb * MB, fillMs * 1_000_000))
                .isEqualTo(nextMb * MB);
    }

    @Test
    void theOldGenerationMayDoubleBetweenCollectionsIfThatLeavesRoomToMark() {
        GrowthLimit limit = new GrowthLimit(8 * MB, 100 * MB);

        limit.reset(20 * MB);
        assertThat(limit.softBytes()).isEqualTo(40 * MB);
        limit.reset(80 * MB);
        assertThat(limit.softBytes()).isEqualTo(90 * MB);
        assertThat(limit.hardBytes()).isEqualTo(100 * MB);
    }
}
