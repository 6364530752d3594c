package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.heapflux.pipeline.RandomRuns;
import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.CountRate;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StagePropertiesTest {
    private static final long WINDOW_NS = 10_000 * Script.MS;

    private final RecordEncoder encoder = new RecordEncoder();
    private final RecordDecoder<Checkpoint> decoder = Topic.STATE.decoder();

    @Property(tries = 30, seed = "9")
    void leavingOutPeriodicSummariesChangesNoRunsLastOne(@ForAll long seed) {
        List<Event> events = RandomRuns.interleaved(new Random(seed), 3, 200);
        Results fewer = new Results();
        Replay replay = Replay.toLastSummaries(StageSettings.DEFAULT, results -> Script.append(fewer, results));
        events.forEach(replay);
        replay.finish();

        Results all = Script.replay(events);
        assertThat(fewer.summaries()).hasSizeLessThan(all.summaries().size());
        assertThat(lastSummaries(fewer)).isEqualTo(lastSummaries(all));
    }

    private static Map<String, RunSummary> lastSummaries(Results results) {
        Map<String, RunSummary> last = new HashMap<>();
        results.summaries().forEach(summary -> last.put(summary.getRun(), summary));
        return last;
    }

    @Property(tries = 60, seed = "11")
    void batchBoundariesAndDuplicatesChangeNothing(@ForAll long seed) {
        Random random = new Random(seed);
        List<Event> events = RandomRuns.interleaved(random, 4, 150);
        List<Event> repeated = new ArrayList<>();
        for (int i = 0; i < events.size(); i++) {
            repeated.add(events.get(i));
            if (random.nextInt(10) == 0) {
                repeated.addAll(events.subList(random.nextInt(i + 1), i + 1));
            }
        }
        assertThat(inBatches(repeated, random, false)).isEqualTo(inOneBatch(events));
    }

    @Property(tries = 60, seed = "12")
    void restoringFromACheckpointAnywhereChangesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        List<Event> events = RandomRuns.interleaved(random, 4, 200);
        assertThat(inBatches(events, random, true)).isEqualTo(inOneBatch(events));
    }

    private static List<?> inOneBatch(List<Event> events) {
        return records(
                new StageFeed().process(new Batch(new RunTable(StageSettings.DEFAULT), Script.flattened(events))));
    }

    private static List<?> records(Results results) {
        return List.of(
                results.windows(),
                results.summaries(),
                results.alerts(),
                results.shares().stream().map(ServiceSums::toShare).toList());
    }

    private List<?> inBatches(List<Event> events, Random random, boolean restoring) {
        List<FlatEvent> flat = Script.flattened(events);
        Results all = new Results();
        StageFeed stages = new StageFeed();
        RunTable runs = new RunTable(StageSettings.DEFAULT);
        Map<String, byte[]> topic = new LinkedHashMap<>();
        for (int from = 0, to; from < events.size(); from = to) {
            to = Math.min(events.size(), from + random.nextInt(40));
            Script.append(all, stages.process(new Batch(runs, flat.subList(from, to))));
            if (restoring) {
                runs.checkpointChanged((key, value) -> topic.put(key, encoder.encode(value)));
                runs = new RunTable(StageSettings.DEFAULT);
                runs.restore(topic.values().stream().map(decoder::decode));
            }
        }
        return records(all);
    }

    @Property(tries = 30, seed = "13")
    void rollingFiguresEqualACountFromScratch(@ForAll long seed) {
        Script script = RandomRuns.run("run", new Random(seed), 300, false);
        List<Event> events = script.events;
        long startNs = events.get(0).getEndNs();
        List<RunWindow> windows = script.replay().windows();
        for (RunWindow window : windows.subList(0, windows.size() - 1)) {
            long endNs = window.getEndMs() * Script.MS;
            for (CountRate rate : window.getRollingCountRates()) {
                long fromNs = Math.max(startNs / WINDOW_NS * WINDOW_NS, endNs - rate.getSpanMs() * Script.MS);
                assertThat(rate.getAll()).isEqualTo(countRate(events, fromNs, endNs, gc -> true));
                assertThat(rate.getBlocking()).isEqualTo(countRate(events, fromNs, endNs, GcCollection::getBlocking));
            }
            long fromNs = Math.max(startNs, endNs - 30 * WINDOW_NS);
            assertThat(window.getRolling().getPausedShare())
                    .isCloseTo(pausedNs(events, fromNs, endNs) / (double) (endNs - fromNs), within(1e-12));
            List<GcCollection> young = collections(events, fromNs, endNs, gc -> gc.getKind() == GcKind.young);
            if (young.isEmpty()) {
                assertThat(window.getRolling().getSurvival().getOfCommitted()).isNull();
            } else {
                assertThat(window.getRolling().getSurvival().getOfCommitted().getCopied())
                        .isEqualTo(young.stream()
                                        .mapToLong(GcCollection::getCopiedBytes)
                                        .sum()
                                / (2000.0 * young.size()));
            }
        }
    }

    private static List<GcCollection> collections(
            List<Event> events, long from, long to, Predicate<GcCollection> test) {
        return events.stream()
                .filter(event -> event.getCollection() != null && event.getEndNs() >= from && event.getEndNs() < to)
                .map(Event::getCollection)
                .filter(test)
                .toList();
    }

    private static List<Bucket> countRate(List<Event> events, long from, long to, Predicate<GcCollection> test) {
        long[] perWindow = new long[(int) ((to - from) / WINDOW_NS)];
        for (Event event : events) {
            long at = event.getEndNs();
            if (at >= from && at < to && event.getCollection() != null && test.test(event.getCollection())) {
                perWindow[(int) ((at - from) / WINDOW_NS)]++;
            }
        }
        Map<Long, Long> windows = new TreeMap<>();
        LongStream.of(perWindow).forEach(count -> windows.merge(count, 1L, Long::sum));
        return windows.entrySet().stream()
                .map(entry -> new Bucket(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static long pausedNs(List<Event> events, long from, long to) {
        long sum = 0;
        for (Event event : events) {
            Long ns = event.getCollection() != null ? event.getCollection().getPauseNs() : null;
            ns = event.getPause() != null ? Long.valueOf(event.getPause().getDurationNs()) : ns;
            if (ns != null) {
                sum += Math.max(0, Math.min(to, event.getEndNs()) - Math.max(from, event.getEndNs() - ns));
            }
        }
        return sum;
    }

    @Property(tries = 60, seed = "14")
    void percentilesAreWithinOnePercentAndTheRestIsExact(@ForAll long seed) {
        Random random = new Random(seed);
        long[] ns = LongStream.generate(() -> 1 + random.nextLong(1L << (1 + random.nextInt(36))))
                .limit(1 + random.nextInt(2000))
                .toArray();
        Script script = new Script();
        for (long each : ns) {
            script.gc(0, Script.pausing(each).andThen(gc -> gc.setCause("cause " + each % 3)));
        }
        long[] sorted = LongStream.of(ns).sorted().toArray();

        Durations pauses = script.summary().getPauses();

        assertThat(pauses.getCount()).isEqualTo(ns.length);
        assertThat(pauses.getTotalMs()).isEqualTo(LongStream.of(ns).sum() / 1e6);
        assertThat(pauses.getMinMs()).isEqualTo(sorted[0] / 1e6);
        assertThat(pauses.getMaxMs()).isEqualTo(sorted[ns.length - 1] / 1e6);
        Map.of(500, pauses.getP50Ms(), 900, pauses.getP90Ms(), 990, pauses.getP99Ms(), 999, pauses.getP999Ms())
                .forEach((perMille, ms) -> assertThat(ms)
                        .isCloseTo(
                                sorted[(int) Math.ceil(ns.length * perMille / 1000.0) - 1] / 1e6,
                                withinPercentage(0.8)));
    }
}
