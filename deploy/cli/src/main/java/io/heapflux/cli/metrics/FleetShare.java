package io.heapflux.cli.metrics;

import static java.lang.Boolean.TRUE;

import io.heapflux.cli.group.Place;
import io.heapflux.cli.group.Share;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.web.RunRow;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the windows, summaries and alerts of some partitions into figures by service. */
final class FleetShare implements Share {
    /** An older record would show as a burst of now, so it only sets gauges. */
    static final Duration COUNTED_FOR = Duration.ofHours(1);

    /** The job evicts a run long before, so this only drops what a wrong clock or a reset job left behind. */
    static final Duration REMEMBERED_FOR = Duration.ofDays(30);

    /** The marker that ends a run's conditions may also bring a summary, which is no sign of life. */
    private static final long SAME_SWEEP_MS = 5000;

    private static final Map<Level, Double> SILENT = Map.of(Level.LIVE_RUNS, 0.0, Level.SILENT_RUNS, 1.0);

    private static final Set<String> RULES =
            Stream.of(Rule.values()).map(Rule::id).collect(Collectors.toSet());

    private record WindowId(String run, long startMs) {}

    private record Provisional(Place place, Counts counts) {}

    private record Condition(Place place, String service, String rule) {}

    private record Run(Place summary, String service, long lostEvents, Map<Level, Double> levels, long heardMs) {}

    private final FleetSeries series;
    private final long countedFromMs;
    private final Map<WindowId, Provisional> provisional = new HashMap<>();
    private final Map<String, Condition> conditions = new HashMap<>();
    private final Map<String, Run> runs = new HashMap<>();

    /** Where the job said of a run that it is gone. */
    private final Map<String, Place> gone = new HashMap<>();

    private final Map<String, ServiceFigures> news = new HashMap<>();
    private long nowMs;

    FleetShare(FleetSeries series, long nowMs) {
        this.series = series;
        this.nowMs = nowMs;
        countedFromMs = nowMs - COUNTED_FOR.toMillis();
    }

    @Override
    public void recall(HeapfluxRecord record, Place place) {
        fold(record, place, service -> new Counts());
    }

    @Override
    public void add(HeapfluxRecord record, Place place) {
        if (place.writtenMs() < countedFromMs) {
            recall(record, place);
        } else {
            fold(record, place, service -> newsOf(service).counts);
        }
    }

    private void fold(HeapfluxRecord record, Place place, Function<String, Counts> counts) {
        if (record instanceof RunWindow window && !TRUE.equals(window.getImported())) {
            foldWindow(window, place, counts.apply(window.getService()));
        } else if (record instanceof RunSummary summary && !TRUE.equals(summary.getImported())) {
            foldSummary(summary, place, counts.apply(summary.getService()));
        } else if (record instanceof Alert alert && !TRUE.equals(alert.getImported()) && !alert.getReprocessed()) {
            foldAlert(alert, place, counts.apply(alert.getService()));
        }
    }

    private void foldWindow(RunWindow window, Place place, Counts total) {
        WindowId id = new WindowId(window.getRun(), window.getStartMs());
        Counts counts = Counts.of(window);
        Provisional earlier = window.getProvisional() && window.getEvents() > 0
                ? provisional.put(id, new Provisional(place, counts))
                : provisional.remove(id);
        total.addGrowth(earlier == null ? new Counts() : earlier.counts, counts);
        // The topics are read in no common order, so only summaries say which runs there are.
        Run run = runs.get(window.getRun());
        if (run != null && place.writtenMs() > run.heardMs) {
            Map<Level, Double> levels = Level.ofRun(
                    window.getHeapUsedBytes(),
                    window.getHeapCommittedBytes(),
                    window.getPausedShare(),
                    window.getSurvival(),
                    window.getRolling());
            runs.put(window.getRun(), new Run(run.summary, run.service, run.lostEvents, levels, place.writtenMs()));
        }
    }

    private void foldSummary(RunSummary summary, Place place, Counts total) {
        Run earlier = runs.remove(summary.getRun());
        long lostBefore = earlier == null ? 0 : earlier.lostEvents;
        double lost = (double) summary.getLostEvents() - (double) lostBefore;
        total.lostEvents += Plausible.is(lost) ? lost : 0;
        if (summary.getProvisional()) {
            Map<Level, Double> levels = Level.ofRun(
                    summary.getHeapUsedBytes(),
                    summary.getHeapCommittedBytes(),
                    summary.getPausedShare(),
                    summary.getSurvival(),
                    summary.getRolling());
            runs.put(
                    summary.getRun(),
                    new Run(place, summary.getService(), summary.getLostEvents(), levels, place.writtenMs()));
        }
    }

    private void foldAlert(Alert alert, Place place, Counts total) {
        if (alert.getRunGone()) {
            gone.put(alert.getRun(), place);
        } else {
            gone.remove(alert.getRun());
        }
        if (alert.getStatus() == AlertStatus.resolved) {
            conditions.remove(Incidents.conditionOf(alert));
            return;
        }
        String rule = RULES.contains(alert.getRule()) ? alert.getRule() : FleetSeries.OVERFLOW;
        if (!Incidents.isReopening(alert)) {
            total.alertsByRule.merge(rule, 1L, Long::sum);
        }
        if (alert.getStatus() == AlertStatus.open) {
            conditions.put(Incidents.conditionOf(alert), new Condition(place, alert.getService(), rule));
        }
    }

    @Override
    public Stream<Place> kept() {
        return Stream.of(
                        provisional.values().stream().map(Provisional::place),
                        conditions.values().stream().map(Condition::place),
                        gone.values().stream(),
                        runs.values().stream().map(Run::summary))
                .flatMap(places -> places);
    }

    @Override
    public void committed(long atMs) {
        nowMs = atMs;
        long forgottenMs = nowMs - REMEMBERED_FOR.toMillis();
        provisional.values().removeIf(window -> window.place.writtenMs() < forgottenMs);
        conditions.values().removeIf(condition -> condition.place.writtenMs() < forgottenMs);
        runs.values().removeIf(run -> run.heardMs < forgottenMs);
        // By then the run's own silence says as much, or it has been heard of again.
        gone.values().removeIf(said -> nowMs - said.writtenMs() > RunRow.LIVE_MS + SAME_SWEEP_MS);
        runs.forEach((id, run) -> {
            Map<Level, Double> sums = newsOf(run.service).levels;
            (isSilent(id, run) ? SILENT : run.levels).forEach((level, value) -> level.addTo(sums, value));
        });
        conditions.values().forEach(open -> newsOf(open.service).openByRule.merge(open.rule, 1L, Long::sum));
        series.update(news, nowMs);
        news.clear();
    }

    private boolean isSilent(String id, Run run) {
        Place said = gone.get(id);
        return nowMs - run.heardMs > RunRow.LIVE_MS
                || (said != null && run.heardMs <= said.writtenMs() + SAME_SWEEP_MS);
    }

    private ServiceFigures newsOf(String service) {
        return news.computeIfAbsent(LabelText.of(service), unused -> new ServiceFigures());
    }

    @Override
    public void end() {
        series.update(Map.of(), nowMs);
    }
}
