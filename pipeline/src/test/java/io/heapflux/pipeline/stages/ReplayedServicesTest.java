package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.StageSettings;
import org.junit.jupiter.api.Test;

class ReplayedServicesTest {
    @Test
    void onlyTheLatestWindowsOfALongReplayWaitForOtherRuns() {
        Script longRun = new Script("long", "hotspot").start(0);
        for (long window = 0; window < ReplayedServices.MAX_WAITING + 1000; window++) {
            longRun.gc(window * 10_000 + 1);
        }
        Replay replay = Replay.toLastSummaries(StageSettings.DEFAULT, results -> {});
        longRun.events.forEach(replay);
        new Script("recent", "hotspot")
                .start(20_000_000)
                .gc(20_000_001)
                .end(20_000_002)
                .events
                .forEach(replay);
        new Script("early", "hotspot")
                .start(0)
                .gc(1)
                .gc(10_001)
                .end(10_002)
                .events
                .forEach(replay);
        replay.finish();

        assertThat(replay.notes()).singleElement().asString().startsWith("2 windows came too long after");
    }
}
