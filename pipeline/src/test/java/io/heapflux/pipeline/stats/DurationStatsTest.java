package io.heapflux.pipeline.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.results.Bucket;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DurationStatsTest {
    @Property(tries = 200, seed = "1")
    void eachDurationCountsAtTheMiddleOfItsSevenBitBucket_wheneverTheHistogramIsRead(@ForAll long seed) {
        Random random = new Random(seed);
        DurationStats stats = new DurationStats();
        Map<Long, Long> expected = new TreeMap<>();
        int leastShift = 1 + random.nextInt(63);
        int shifts = 1 + random.nextInt(64 - leastShift);
        for (int left = random.nextInt(1500); left > 0; left--) {
            long ns = random.nextLong() >>> (leastShift + random.nextInt(shifts));
            long width = Math.max(1, Long.highestOneBit(ns) / 64);
            expected.merge(ns / width * width + width / 2, 1L, Long::sum);
            stats.add(ns);
            if (random.nextInt(400) == 0) {
                stats.toBuckets();
            }
        }

        assertThat(stats.toBuckets())
                .isEqualTo(expected.entrySet().stream()
                        .map(bucket -> new Bucket(bucket.getKey(), bucket.getValue()))
                        .toList());
    }
}
