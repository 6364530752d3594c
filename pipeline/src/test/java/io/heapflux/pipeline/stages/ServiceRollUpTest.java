package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.InstancePauses;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.ServiceShare;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ServiceRollUpTest {
    private static final long OPEN_FOR = 600_000;
    private static final long NOW = 1_800_000_000_000L;

    private ServiceTable table = new ServiceTable(StageSettings.DEFAULT, OPEN_FOR);
    private long offset;

    @Property(tries = 40, seed = "21")
    void sharesInAnyOrderAddUpToTheRunsWindows(@ForAll long seed) {
        Random random = new Random(seed);
        List<ServiceSums> shares = new ArrayList<>();
        Map<Long, List<RunWindow>> byStart = new TreeMap<>();
        for (int i = 0; i < 8; i++) {
            Script script = new Script("run-" + i, "hotspot").start(0);
            for (long at = random.nextInt(5000); at < 60_000; at += random.nextInt(7000)) {
                script.gc(
                        at,
                        Script.pausing(random.nextLong(300 * Script.MS)).andThen(Script.surviving(i, 1, 100L, null)));
                if (random.nextInt(3) == 0) {
                    script.idle(0);
                }
                script.lose(random.nextInt(20) == 0 ? 1 : 0);
            }
            Results results = script.end(60_000).replay();
            shares.addAll(results.shares());
            results.windows().stream()
                    .filter(window -> !window.getProvisional() && window.getEvents() > 0)
                    .forEach(window -> byStart.computeIfAbsent(window.getStartMs(), start -> new ArrayList<>())
                            .add(window));
        }
        Collections.shuffle(shares, random);
        table = new ServiceTable(StageSettings.DEFAULT, OPEN_FOR);
        shares.forEach(share -> table.add(new ServiceSums(share.toShare()), offset++, NOW));

        assertThat(table.takeRevised())
                .hasSameSizeAs(byStart.keySet())
                .allSatisfy(merged -> assertMerges(merged, byStart.get(merged.getStartMs())));
    }

    private static void assertMerges(ServiceWindow merged, List<RunWindow> windows) {
        assertThat(merged.getContributors()).isEqualTo(windows.size());
        assertThat(merged.getBlockingCollections())
                .isEqualTo(windows.stream()
                        .mapToLong(RunWindow::getBlockingCollections)
                        .sum());
        assertThat(merged.getLongGcs())
                .isEqualTo(windows.stream().mapToLong(RunWindow::getLongGcs).sum());
        assertThat(merged.getPauseHistogramNs())
                .isEqualTo(summed(windows.stream().flatMap(window -> window.getPauseHistogramNs().stream())));
        assertThat(merged.getCountRate().getAll())
                .isEqualTo(summed(windows.stream()
                        .filter(RunWindow::getComplete)
                        .map(window -> new Bucket(window.getCollections(), 1L))));
        List<RunWindow> paused = windows.stream()
                .filter(window -> window.getPauses().getCount() > 0)
                .sorted(Comparator.comparing(
                        (RunWindow window) -> -window.getPauses().getMaxMs()))
                .toList();
        assertThat(merged.getWorstInstances())
                .containsExactlyElementsOf(paused.stream()
                        .limit(5)
                        .map(window -> new InstancePauses(
                                window.getRun(),
                                "pod-1",
                                window.getPauses().getCount(),
                                window.getPauses().getTotalMs(),
                                window.getPauses().getMaxMs()))
                        .toList());
        assertThat(merged.getPauses().getMinMs())
                .isEqualTo(paused.stream()
                        .map(window -> window.getPauses().getMinMs())
                        .min(Double::compare)
                        .orElse(null));
    }

    private static List<Bucket> summed(Stream<Bucket> buckets) {
        Map<Long, Long> counts = new TreeMap<>();
        buckets.forEach(bucket -> counts.merge(bucket.getValue(), bucket.getCount(), Long::sum));
        return counts.entrySet().stream()
                .map(entry -> new Bucket(entry.getKey(), entry.getValue()))
                .toList();
    }

    @Test
    void aQuietRunsPauseIsSharedAtOnceAndAnImportedOneNever() {
        Script script = new Script().start(0).gc(1000);
        assertThat(script.replay().shares())
                .singleElement()
                .extracting(share -> share.toWindow(0).getPauses().getCount())
                .isEqualTo(1L);

        script.events.get(0).getStart().setImported(true);
        assertThat(script.replay().shares()).isEmpty();
    }

    @Test
    void aClosedWindowTakesNoMoreSharesEvenAfterARestart() {
        add(NOW, NOW);
        add(NOW + 2 * OPEN_FOR, NOW);
        flow(NOW, NOW + OPEN_FOR + 30_000);
        Map<String, Checkpoint> topic = new HashMap<>();
        table.checkpointChanged((key, value) -> topic.compute(key, (unused, older) -> value));
        table = new ServiceTable(StageSettings.DEFAULT, OPEN_FOR);
        table.restore(topic.values().stream());

        long later = NOW + OPEN_FOR + 30_000;
        assertThat(add(NOW, later)).isFalse();
        assertThat(add(NOW - 10_000, later)).as("never seen, so still open").isTrue();
        assertThat(add(NOW + 2 * OPEN_FOR, later)).as("opened by a fast clock").isTrue();
        assertThat(table.takeRevised())
                .extracting(ServiceWindow::getContributors)
                .containsExactly(1, 2);
    }

    @Test
    void anOutageClosesNoWindow() {
        add(NOW, NOW);
        flow(NOW + 86_400_000, NOW + 86_460_000);
        assertThat(add(NOW, NOW + 86_460_000)).isTrue();
    }

    @Test
    void openWindowsAreBounded() {
        ServiceShare share = share(0).toShare();
        for (long i = 0; i <= ServiceTable.MAX_OPEN; i++) {
            share.setStartMs(i * 10_000);
            table.add(new ServiceSums(share), offset++, NOW);
        }
        assertThat(add(0, NOW)).isFalse();
        assertThat(add(10_000, NOW)).isTrue();
    }

    @Test
    void aFloodOfNamesIsBoundedByMemoryAndClosesNoWindowOfARealService() {
        table.limitTo(3 << 20);
        add(NOW, NOW);
        add(NOW, NOW);
        ServiceShare junk = share(NOW).toShare();
        for (int i = 0; i < 20_000; i++) {
            junk.setService("junk-" + i);
            table.add(new ServiceSums(junk), offset++, NOW);
        }

        assertThat(add(NOW, NOW)).isTrue();
        List<String> kept = new ArrayList<>();
        table.checkpointChanged((key, value) -> kept.addAll(value == null ? List.of() : List.of(key)));
        assertThat(kept).hasSizeLessThan(4300);
    }

    private void flow(long fromMs, long toMs) {
        for (long at = fromMs + 10_000; at <= toMs; at += 10_000) {
            add(at, at);
        }
    }

    private boolean add(long windowMs, long timestampMs) {
        return table.add(share(windowMs), offset++, timestampMs);
    }

    private static ServiceSums share(long atMs) {
        return new Script().gc(atMs).replay().shares().get(0);
    }
}
