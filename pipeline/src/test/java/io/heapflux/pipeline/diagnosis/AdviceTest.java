package io.heapflux.pipeline.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.RunStart;
import org.junit.jupiter.api.Test;

class AdviceTest {
    @Test
    void aNativeImageIsToldOfNothingThatOnlyHotSpotHas() {
        RunStart start = new RunStart();
        start.setCollector("Serial");
        RunIdentity run = new RunIdentity("run", "shop", Runtimes.GRAALVM, start);

        for (Rule rule : Rule.values()) {
            assertThat(Advice.of(rule, run)).doesNotContain("-XX:", "-Xlog", "jcmd");
        }
        assertThat(Advice.of(Rule.LONG_GC, run)).contains("--gc=G1");
    }
}
