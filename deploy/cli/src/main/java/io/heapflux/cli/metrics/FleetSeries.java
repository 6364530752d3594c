package io.heapflux.cli.metrics;

import io.heapflux.pipeline.stats.Rule;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What this worker shows of each service. Its counters outlast rebalances, as they hold what it has itself read. */
final class FleetSeries implements MultiCollector {
    static final int MAX_SERVICES = 500;
    static final String OVERFLOW = "(other)";
    static final long EXPIRY_MS = 60 * 60_000;

    private static final String PREFIX = "heapflux_";

    private static final int MAX_STANDINGS = 20_000;
    private static final Standing UNHEARD = new Standing(0);

    private final Map<String, ServiceFigures> services = new HashMap<>();
    private final Map<String, Standing> standings = new HashMap<>();

    /** Adds to the counters, and replaces the gauges. */
    synchronized void update(Map<String, ServiceFigures> news, long nowMs) {
        services.entrySet()
                .removeIf(shown -> !news.containsKey(shown.getKey()) && nowMs - shown.getValue().heardMs > EXPIRY_MS);
        services.values().forEach(ServiceFigures::clearGauges);
        standings.values().removeIf(standing -> standing.isForgotten(nowMs));
        news.forEach((service, figures) -> {
            if (figures.counts.events > 0) {
                standings
                        .computeIfAbsent(service, unused -> new Standing(nowMs))
                        .note(figures.counts.events, nowMs);
            }
        });
        givePlaces(news.keySet(), nowMs);
        news.forEach((service, figures) -> {
            ServiceFigures shown =
                    services.computeIfAbsent(services.containsKey(service) ? service : OVERFLOW, unused -> newSeries());
            shown.add(figures);
            shown.heardMs = nowMs;
        });
        if (standings.size() > MAX_STANDINGS) {
            standings.entrySet().stream()
                    .filter(entry -> !services.containsKey(entry.getKey()))
                    .sorted(Map.Entry.comparingByValue(
                            Standing.weakestFirst(nowMs).reversed()))
                    .skip(MAX_STANDINGS / 2)
                    .map(Map.Entry::getKey)
                    .toList()
                    .forEach(standings::remove);
        }
    }

    /** Free places go to the strongest claims, and then the weakest holders make way for those that displace them. */
    private void givePlaces(Set<String> heard, long nowMs) {
        Comparator<String> weakestFirst = Comparator.comparing(this::standingOf, Standing.weakestFirst(nowMs));
        List<String> waiting = heard.stream()
                .filter(service -> !services.containsKey(service) && !service.equals(OVERFLOW))
                .sorted(weakestFirst.reversed())
                .toList();
        if (waiting.isEmpty()) {
            return;
        }
        PriorityQueue<String> holders = new PriorityQueue<>(weakestFirst);
        services.keySet().stream().filter(service -> !service.equals(OVERFLOW)).forEach(holders::add);
        for (String service : waiting) {
            if (holders.size() >= MAX_SERVICES) {
                if (!standingOf(service).displaces(standingOf(holders.element()), nowMs)) {
                    return;
                }
                services.remove(holders.remove());
            }
            services.put(service, newSeries());
            holders.add(service);
        }
    }

    private Standing standingOf(String service) {
        return standings.getOrDefault(service, UNHEARD);
    }

    /** Prometheus sees no increase in the first value of a series, which would hide each rule's first alert. */
    private static ServiceFigures newSeries() {
        ServiceFigures figures = new ServiceFigures();
        for (Rule rule : Rule.values()) {
            figures.counts.alertsByRule.put(rule.id(), 0L);
        }
        return figures;
    }

    @Override
    public synchronized MetricSnapshots collect() {
        List<MetricSnapshot> metrics = new ArrayList<>();
        for (Total total : Total.values()) {
            metrics.add(counter(total.metric, total.help, byService(shown -> shown.counts.totals.get(total))));
        }
        for (Level level : Level.values()) {
            metrics.add(gauge(level.metric, level.help, byService(shown -> shown.levels.get(level))));
        }
        metrics.add(counter("lost_events", "Events that never arrived.", byService(shown -> shown.counts.lostEvents)));
        metrics.add(counter(
                "alerts",
                "Alerts raised. A lasting condition counts once.",
                byRule(shown -> shown.counts.alertsByRule)));
        metrics.add(gauge("open_conditions", "Lasting conditions that are open.", byRule(shown -> shown.openByRule)));
        metrics.add(pauses());
        return new MetricSnapshots(metrics);
    }

    private Map<Labels, Number> byService(Function<ServiceFigures, @Nullable Number> reading) {
        Map<Labels, Number> samples = new HashMap<>();
        services.forEach((service, shown) -> {
            Number value = reading.apply(shown);
            if (value != null) {
                samples.put(Labels.of("service", service), value);
            }
        });
        return samples;
    }

    private Map<Labels, Number> byRule(Function<ServiceFigures, Map<String, Long>> reading) {
        Map<Labels, Number> samples = new HashMap<>();
        services.forEach((service, shown) -> reading.apply(shown)
                .forEach((rule, value) -> samples.put(Labels.of("service", service, "rule", rule), value)));
        return samples;
    }

    private static MetricSnapshot counter(String name, String help, Map<Labels, Number> samples) {
        CounterSnapshot.Builder metric =
                CounterSnapshot.builder().name(PREFIX + name).help(help);
        samples.forEach((labels, value) -> metric.dataPoint(CounterDataPointSnapshot.builder()
                .labels(labels)
                .value(value.doubleValue())
                .build()));
        return metric.build();
    }

    private static MetricSnapshot gauge(String name, String help, Map<Labels, Number> samples) {
        GaugeSnapshot.Builder metric =
                GaugeSnapshot.builder().name(PREFIX + name).help(help);
        samples.forEach((labels, value) -> metric.dataPoint(GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value(value.doubleValue())
                .build()));
        return metric.build();
    }

    private MetricSnapshot pauses() {
        HistogramSnapshot.Builder metric = HistogramSnapshot.builder()
                .name(PREFIX + "gc_pause_seconds")
                .help("Pauses of all application threads.");
        services.forEach((service, shown) -> {
            ClassicHistogramBuckets buckets = shown.counts.pauseBuckets();
            if (buckets != null) {
                metric.dataPoint(HistogramDataPointSnapshot.builder()
                        .labels(Labels.of("service", service))
                        .classicHistogramBuckets(buckets)
                        .sum(shown.counts.pauseSeconds)
                        .build());
            }
        });
        return metric.build();
    }
}
