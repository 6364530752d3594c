package io.heapflux.cli.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.heapflux.cli.group.Journal;
import io.heapflux.cli.notify.Alerts;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.pipeline.web.RunRow;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.Survival;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FleetShareTest {
    private static final long NOW = Alerts.NOW;
    private static final String SHOP = "{service=\"shop\"}";

    private final FleetSeries series = new FleetSeries();
    private final Journal journal = new Journal(new FleetShare(series, NOW));

    @Property(tries = 60, seed = "6")
    void eachPauseCountsOnceThroughRevisionsAndHandovers(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<FleetSeries> workers = List.of(new FleetSeries(), new FleetSeries());
        Journal topics = new Journal(new FleetShare(workers.get(0), NOW));
        RunEvents run = new RunEvents("run", "shop", "hotspot");
        Replay job = new Replay(results -> {
            results.windows().forEach(window -> topics.write("run", window, NOW));
            results.summaries().forEach(summary -> topics.write("run", summary, NOW));
            if (random.nextBoolean()) {
                topics.handOver(new FleetShare(workers.get(random.nextInt(2)), NOW), random.nextBoolean(), NOW);
            }
        });
        List<Long> pausesNs = new ArrayList<>();
        long timeNs = NOW * 1_000_000;
        Event start = run.next(timeNs);
        start.setStart(RunStart.newBuilder().build());
        job.accept(start);
        for (int i = 0; i < 60; i++) {
            timeNs += random.nextInt(20) == 0 ? 10_000_000_000_000L : random.nextLong(4_000_000_000L);
            pausesNs.add(random.nextBoolean() ? 300_000L : 30_000_000L);
            Event event = run.next(timeNs);
            event.setCollection(GcCollection.newBuilder()
                    .setKind(GcKind.young)
                    .setPauseNs(pausesNs.get(i))
                    .build());
            job.accept(event);
            if (random.nextInt(3) == 0) {
                job.finish();
            }
        }
        job.finish();
        topics.commit(NOW);

        String text = scrape(workers.get(0)) + scrape(workers.get(1));
        assertThat(sum(text, "heapflux_gc_collections_total" + SHOP)).isEqualTo(60);
        assertThat(sum(text, "heapflux_gc_pause_seconds_count" + SHOP)).isEqualTo(60);
        assertThat(sum(text, "heapflux_gc_pause_seconds_bucket{service=\"shop\",le=\"5.0E-4\"}"))
                .isEqualTo((double) pausesNs.stream().filter(ns -> ns < 500_000).count());
        assertThat(sum(text, "heapflux_gc_pause_seconds_sum" + SHOP))
                .isCloseTo(pausesNs.stream().mapToLong(ns -> ns).sum() / 1e9, within(1e-9));
        assertThat(sum(text, "heapflux_live_runs" + SHOP)).isEqualTo(1);
    }

    @Test
    void nothingShowsBeforeItsCommitAndTheUnknownNeverDoes() throws IOException {
        journal.write("a", window("shop", null), NOW);
        assertThat(scrape(series)).isEmpty();
        journal.commit(NOW);
        assertThat(scrape(series))
                .contains("heapflux_gc_collections_total" + SHOP + " 3.0")
                .doesNotContain("pause", "gc_stall", "concurrent", "bytes", "ratio");
    }

    @Test
    void importedAndOldRecordsAreNotCounted() throws IOException {
        journal.write("a", window("imported", true), NOW);
        journal.write("a", window("old", false), NOW - FleetShare.COUNTED_FOR.toMillis() - 1);
        Alert copy = Alerts.opened("a", "leak");
        copy.setReprocessed(true);
        journal.write("a", copy, NOW);
        journal.commit(NOW);
        assertThat(scrape(series)).isEmpty();
    }

    @Test
    void gaugesFollowRunsAndConditionsToTheNextOwner() throws IOException {
        journal.write("a", summary("a", 10, 2, true), NOW);
        journal.write("b", summary("b", 60, 0, true), NOW);
        journal.write("a", Alerts.opened("a", "leak"), NOW);
        FleetSeries next = new FleetSeries();
        journal.handOver(new FleetShare(next, NOW), false, NOW);
        assertThat(scrape(series))
                .contains("heapflux_live_runs" + SHOP + " 0.0", "heapflux_lost_events_total" + SHOP + " 2.0")
                .contains("heapflux_alerts_total{rule=\"leak\",service=\"shop\"} 1.0")
                .doesNotContain("heap_used");
        assertThat(scrape(next))
                .contains("heapflux_live_runs" + SHOP + " 2.0", "heapflux_heap_used_bytes" + SHOP + " 70.0")
                .contains("heapflux_heap_used_max_ratio" + SHOP + " 0.6")
                .contains("heapflux_open_conditions{rule=\"leak\",service=\"shop\"} 1.0");

        journal.write("a", Alerts.resolved(Alerts.opened("a", "leak")), NOW);
        journal.write("a", summary("a", 10, 5, false), NOW);
        journal.commit(NOW + RunRow.LIVE_MS + 1);
        assertThat(scrape(next))
                .contains("heapflux_live_runs" + SHOP + " 0.0", "heapflux_silent_runs" + SHOP + " 1.0")
                .contains("heapflux_lost_events_total" + SHOP + " 3.0")
                .contains("heapflux_open_conditions{rule=\"leak\",service=\"shop\"} 0.0")
                .doesNotContain("heap_used");
    }

    @Test
    void servicesPastTheCapShareOneLabelAndOldSeriesExpire() throws IOException {
        for (int i = 0; i < FleetSeries.MAX_SERVICES + 7; i++) {
            journal.write("a", window("service-" + i, false), NOW);
        }
        journal.commit(NOW);
        assertThat(scrape(series).lines().filter(line -> line.startsWith("heapflux_gc_collections_total")))
                .hasSize(FleetSeries.MAX_SERVICES + 1)
                .contains("heapflux_gc_collections_total{service=\"(other)\"} 21.0");
        journal.commit(NOW + FleetSeries.EXPIRY_MS + 1);
        assertThat(scrape(series)).isEmpty();
    }

    @Test
    void aGoneRunIsNotLiveAndItsConditionCountsOnceThoughItComesBack() throws IOException {
        Alert leak = Alerts.opened("a", "leak");
        String open = "heapflux_open_conditions{rule=\"leak\",service=\"shop\"} ";
        journal.write("a", summary("a", 10, 0, true), NOW);
        journal.write("a", leak, NOW);
        journal.commit(NOW);
        journal.write("a", Alerts.gone(leak), NOW + 300_000);
        journal.handOver(new FleetShare(series, NOW), false, NOW + 300_000);
        assertThat(scrape(series)).contains(open + "0.0", "heapflux_live_runs" + SHOP + " 0.0");

        journal.write("a", Alerts.back(leak), NOW + 301_000);
        journal.commit(NOW + 301_000);
        assertThat(scrape(series)).contains(open + "1.0", "heapflux_live_runs" + SHOP + " 1.0");

        journal.write("a", Alerts.resolved(leak), NOW + 302_000);
        journal.commit(NOW + 302_000);
        assertThat(scrape(series)).contains(open + "0.0", "heapflux_alerts_total{rule=\"leak\",service=\"shop\"} 1.0");
    }

    @Property(tries = 100, seed = "13")
    void noValueOrNameBreaksTheScrapeOrDrownsARealFigure(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        long[] longs = {Long.MIN_VALUE, -1, 0, 7, 1_000_000_000_000_000L, NOW * 1_000_000, Long.MAX_VALUE};
        double[] doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -1, 2, Double.MAX_VALUE};
        String[] names = {
            "shop\0",
            "\033[2J\r\u0085\u2028",
            "\"\\\n",
            "",
            "(other)",
            "\uD83D\uDE00".repeat(999),
            "x".repeat(255) + "\uD83D\uDE00"
        };
        LongSupplier wild = () -> longs[random.nextInt(longs.length)];
        FleetSeries worker = new FleetSeries();
        Journal topics = new Journal(new FleetShare(worker, NOW));
        for (int i = 0; i < 60; i++) {
            String name = names[random.nextInt(names.length)];
            double odd = doubles[random.nextInt(doubles.length)];
            RunWindow window = window(name, false);
            window.setProvisional(random.nextBoolean());
            window.setEvents(wild.getAsLong());
            window.setCollections(wild.getAsLong());
            window.setAllocatedBytes(wild.getAsLong());
            window.setConcurrentTimeMs(odd);
            window.setPauses(Durations.newBuilder()
                    .setCount(wild.getAsLong())
                    .setTotalMs(odd)
                    .build());
            window.setPauseHistogramNs(Stream.generate(() -> new Bucket(wild.getAsLong(), wild.getAsLong()))
                    .limit(9)
                    .toList());
            RunSummary summary = summary("run-" + i % 9, wild.getAsLong(), wild.getAsLong(), true);
            summary.setService(name);
            summary.setPausedShare(odd);
            Alert alert = Alerts.opened("a", name);
            alert.setService(name);
            List.of(window, summary, alert).forEach(record -> topics.write("a", record, NOW));
            topics.commit(NOW);
        }
        topics.write("b", window("shop", false), NOW);
        topics.commit(NOW);

        assertThat(scrape(worker))
                .contains("heapflux_gc_collections_total" + SHOP + " 3.0\n")
                .doesNotContainPattern("[\\p{Cc}\\p{Zl}&&[^\\n]]|} (-|NaN|\\+Inf)|.{999}");
    }

    @Test
    void junkServicesNeitherKeepARealOneOutNorPushOneOut() throws IOException {
        for (int i = 0; i < 600; i++) {
            hear("junk-" + i, 2, NOW);
        }
        journal.commit(NOW);
        hear("shop", 9, NOW + 10_000);
        journal.commit(NOW + 10_000);
        assertThat(scrape(series)).contains("heapflux_gc_collections_total" + SHOP + " 3.0");

        hear("shop", 1, NOW + 70_000);
        journal.commit(NOW + 70_000);
        for (int i = 0; i < 600; i++) {
            hear("loud-junk-" + i, 1_000_000, NOW + 80_000);
        }
        journal.commit(NOW + 80_000);

        assertThat(scrape(series).lines().filter(line -> line.startsWith("heapflux_gc_collections_total")))
                .hasSize(FleetSeries.MAX_SERVICES + 1)
                .contains("heapflux_gc_collections_total" + SHOP + " 6.0");
    }

    private void hear(String service, long events, long atMs) {
        RunWindow window = window(service, false);
        window.setEvents(events);
        journal.write(service, window, atMs);
    }

    private static RunWindow window(String service, Boolean imported) {
        RunWindow window = new RunWindow();
        window.setRun(service);
        window.setService(service);
        window.setImported(imported);
        window.setCollections(3);
        return window;
    }

    private static RunSummary summary(String run, long usedBytes, long lostEvents, boolean running) {
        RunSummary summary = new RunSummary();
        summary.setRun(run);
        summary.setService("shop");
        summary.setProvisional(running);
        summary.setLostEvents(lostEvents);
        summary.setHeapUsedBytes(usedBytes);
        summary.setHeapCommittedBytes(100L);
        summary.setSurvival(new Survival());
        return summary;
    }

    private static String scrape(FleetSeries worker) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, worker.collect());
        return text.toString(UTF_8);
    }

    private static double sum(String text, String sample) {
        return text.lines()
                .filter(line -> line.startsWith(sample + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(sample.length())))
                .sum();
    }
}
