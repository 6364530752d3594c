package io.heapflux.pipeline.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.stages.Replay;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.results.RunWindow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ThinningTest {
    @Property(tries = 60, seed = "6")
    void samplesKeepTheHeaviestWhereItWas(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 5000) int size,
            @ForAll @IntRange(min = 2, max = 50) int capacity) {
        Random random = new Random(seed);
        int worstAt = random.nextInt(size);
        Samples samples = new Samples(capacity * 2);
        for (int i = 0; i < size; i++) {
            samples.add(i, i == worstAt ? 9999 : random.nextInt(9999));
            if (i == size / 2) {
                samples.shrinkTo(capacity);
            }
        }
        assertThat(Synthetic.numbers(Synthetic.text(samples.toJson()), "rows"))
                .containsSequence((double) worstAt, 9999.0)
                .hasSizeLessThanOrEqualTo(capacity * 2);
    }

    @Property(tries = 40, seed = "6")
    void aTimelineKeepsTheWorstPauseInAnyOrder(@ForAll long seed, @ForAll @IntRange(min = 4, max = 60) int capacity) {
        Random random = new Random(seed);
        RunEvents run = new RunEvents("run", "shop", "hotspot");
        List<RunWindow> windows = new ArrayList<>();
        Replay replay = new Replay(results -> windows.addAll(results.windows()));
        int worstAt = random.nextInt(600);
        long nowMs = 0;
        for (int i = 0; i < 600; i++) {
            nowMs += 1000 + random.nextInt(i % 50 == 0 ? 900_000 : 9000);
            replay.accept(Synthetic.pause(run, nowMs, i == worstAt ? 901 : 1 + random.nextInt(900)));
        }
        replay.finish();

        String inOrder = thinned(windows, capacity);
        Collections.shuffle(windows, random);
        assertThat(thinned(windows, capacity)).isEqualTo(inOrder);
        assertThat(Synthetic.numbers(inOrder, "startMs")).hasSizeLessThanOrEqualTo(capacity + 1);
        assertThat(Collections.max(Synthetic.numbers(inOrder, "pauseMax"))).isEqualTo(901);
        assertThat(inOrder).doesNotContain("allocationRate", "survival");
    }

    @Test
    void aFinalWindowReplacesTheProvisionalOneAndPercentilesComeFromAllMergedPauses() {
        RunEvents run = new RunEvents("run", "shop", "hotspot");
        List<RunWindow> windows = new ArrayList<>();
        Replay replay = new Replay(results -> windows.addAll(results.windows()));
        for (int i = 0; i < 4; i++) {
            replay.accept(Synthetic.pause(run, 1000 + i * 1000, 100));
        }
        replay.finish();
        for (int i = 0; i < 5; i++) {
            replay.accept(Synthetic.pause(run, 11_000 + i * 1000, 10));
        }
        replay.finish();

        String merged = thinned(windows, 1);
        assertThat(Synthetic.numbers(merged, "pauseP99")).containsExactly(100.0, 10.0);
        replay.accept(Synthetic.pause(run, 21_000, 1));
        replay.finish();
        merged = thinned(windows, 1);
        assertThat(Synthetic.numbers(merged, "collections")).containsExactly(5.0, 1.0);
        assertThat(Synthetic.numbers(merged, "pauseP50").get(0)).isBetween(9.9, 10.1);
    }

    private static String thinned(List<RunWindow> windows, int capacity) {
        Timeline timeline = new Timeline(capacity);
        windows.forEach(timeline::add);
        return Synthetic.text(timeline.toJson());
    }
}
