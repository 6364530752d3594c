package io.heapflux.bench.faults;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.faults.Traffic.Rejected;
import io.heapflux.bench.rig.OutputReader;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.IsolationLevel;

/** Compares the committed output with a {@link Refold} of the input, a partition at a time so that it fits in memory. */
final class Audit {
    private final Comparison<RunWindow> windows = new Comparison<>("windows", "windows", RunWindow::getRun);
    private final Comparison<Alert> alerts = new Comparison<>("alerts", "alerts", Alert::getRun);
    private final Comparison<RunSummary> summaries = new Comparison<>("summaries", "summaries", RunSummary::getRun);
    private final Comparison<Rejected> deadLetters =
            new Comparison<>("deadLetters", "dead letters", Rejected::partition);
    private final Comparison<RunRecord> withoutMarkers =
            new Comparison<>("withoutMarkers", "final records, with a replay without markers", RunRecord::run);
    private final Comparison<ServiceFigures> services =
            new Comparison<>("serviceWindows", "last revisions of service windows", ServiceFigures::id);
    private final Comparison<String> flood = new Comparison<>("flood", "last summaries of a flood's runs", run -> run);

    private record RunRecord(String run, HeapfluxRecord value) {}

    private final Connection kafka;
    private final StageSettings settings;
    private final Findings findings;
    private final Scorecard card;
    private final Map<String, ServiceFigures> serviceWindows = new HashMap<>();
    private final Set<Rejected> rejected = new HashSet<>();
    private final List<String> earlyMarkers = new ArrayList<>();
    private final List<Long> sentMillis = new ArrayList<>();
    private long published;
    private long evictions;
    private long shed;

    Audit(Connection kafka, StageSettings settings, Findings findings, Scorecard card) {
        this.kafka = kafka;
        this.settings = settings;
        this.findings = findings;
        this.card = card;
    }

    void check(Traffic traffic) {
        List<Alert> allAlerts = read(Topic.ALERTS, all -> true);
        IntStream.range(0, Connection.DEFAULT_PARTITIONS).forEach(this::checkPartition);
        deadLetters.add(
                rejected.stream()
                        .sorted(Comparator.comparingLong(Rejected::offset))
                        .toList(),
                read(Topic.DEAD_LETTERS, all -> true).stream()
                        .map(letter -> new Rejected(letter.getPartition(), letter.getOffset(), letter.getValueBytes()))
                        .toList());
        services.add(
                List.copyOf(serviceWindows.values()),
                ServiceFigures.lastRevisions(read(Topic.SERVICES, all -> true), findings));
        Stream.of(windows, alerts, summaries, deadLetters, withoutMarkers, services, flood)
                .forEach(comparison -> comparison.report(findings, card));
        findings.addAny(
                "poison records were taken for events",
                only(traffic.poisonSent(), poison -> !rejected.contains(poison)));
        findings.addAny("markers came before their time", earlyMarkers);
        if (published != traffic.recordsSent()) {
            findings.add("the events topic has " + published + " of " + traffic.recordsSent() + " records");
        }
        checkConditions(allAlerts);
        card.figure("events", "records published", Samples.of((double) published));
        requireSome("evictions", "runs evicted", evictions);
        requireSome("shed", "runs of a flood that were shed", shed);
        card.figure("takenBack", "records that aborted transactions took back", Samples.of((double) takenBack()));
    }

    /** Results are keyed like the events, so they lie in the partition of the same number. */
    private void checkPartition(int number) {
        IntPredicate partition = each -> each == number;
        Refold refold = new Refold(settings, Committed.readRaw(kafka, Topic.EVENTS, partition));
        Results committed = new Results();
        List<String> closedFlood = new ArrayList<>();
        committed.windows().addAll(only(read(Topic.WINDOWS, partition), window -> !isFlood(window.getService())));
        for (RunSummary summary : read(Topic.RUNS, partition)) {
            if (!isFlood(summary.getService())) {
                committed.summaries().add(summary);
            } else if (!summary.getProvisional()) {
                closedFlood.add(summary.getRun());
            }
        }
        Committed.read(kafka, Topic.ALERTS, partition).stream()
                .map(Committed::value)
                .filter(alert -> !alert.getRule().equals(Rule.OUTLIER.id()))
                .forEach(committed.alerts()::add);
        windows.add(refold.exact.windows(), committed.windows());
        summaries.add(refold.exact.summaries(), committed.summaries());
        alerts.add(refold.exact.alerts(), committed.alerts());
        withoutMarkers.add(finalRecords(refold.plain, refold), finalRecords(committed, refold));
        flood.add(refold.flood, closedFlood);
        shed += only(refold.flood, run -> !refold.evicted.contains(run)).size();
        ServiceFigures.addTo(serviceWindows, refold.exact.windows());
        rejected.addAll(refold.rejected);
        earlyMarkers.addAll(refold.earlyMarkers);
        published += refold.published;
        evictions += refold.exact.evictions;
    }

    private static boolean isFlood(String service) {
        return Role.of(service) == Role.FLOOD;
    }

    private static List<RunRecord> finalRecords(Results results, Refold refold) {
        List<RunRecord> records = new ArrayList<>();
        only(results.windows(), window -> !window.getProvisional())
                .forEach(window -> records.add(new RunRecord(window.getRun(), window)));
        only(results.summaries(), summary -> summary.getStatus() != RunStatus.idle)
                .forEach(summary -> records.add(new RunRecord(summary.getRun(), summary)));
        only(results.alerts(), alert -> !isOfSilence(alert))
                .forEach(alert -> records.add(new RunRecord(alert.getRun(), alert)));
        return only(records, record -> refold.undisturbed.contains(record.run()));
    }

    private static boolean isOfSilence(Alert alert) {
        return alert.getRule().equals(Rule.SILENT.id()) || alert.getRunGone() || isOfReturn(alert);
    }

    private static boolean isOfReturn(Alert alert) {
        return alert.getId().contains("/back/");
    }

    /** No replay tells when {@code outlier} opens, but it too must come, and come once. */
    private void checkConditions(List<Alert> all) {
        Set<String> ids = new HashSet<>();
        findings.addAny(
                "alerts have the id of an earlier one",
                only(all.stream().map(Alert::getId).toList(), id -> !ids.add(id)));
        for (Rule rule : Rule.values()) {
            findings.requireSome(
                    "alerts of " + rule.id(),
                    only(all, alert -> alert.getRule().equals(rule.id())).size());
        }
        requireSome(
                "gone",
                "conditions of runs that were found gone",
                only(all, Alert::getRunGone).size());
        card.figure(
                "back",
                "conditions of runs that came back",
                Samples.of(only(all, Audit::isOfReturn).size()));
    }

    private void requireSome(String figure, String what, long cases) {
        findings.requireSome(what, cases);
        card.figure(figure, what, Samples.of((double) cases));
    }

    /** Returns how many of the committed records were sent between each of these times and the next. */
    Samples outputBetween(List<Long> timesMillis) {
        return new Samples(IntStream.range(1, timesMillis.size())
                .mapToObj(i -> (double) sentMillis.stream()
                        .filter(sent -> sent >= timesMillis.get(i - 1) && sent < timesMillis.get(i))
                        .count())
                .toList());
    }

    private long takenBack() {
        long written = 0;
        for (Topic<?> topic : List.of(Topic.WINDOWS, Topic.RUNS, Topic.ALERTS, Topic.SERVICES, Topic.DEAD_LETTERS)) {
            try (OutputReader all = new OutputReader(kafka, topic, IsolationLevel.READ_UNCOMMITTED)) {
                written += all.readToEnd().size();
            }
        }
        return written - sentMillis.size();
    }

    private static <T> List<T> only(List<T> all, Predicate<T> wanted) {
        return all.stream().filter(wanted).toList();
    }

    private <T extends HeapfluxRecord> List<T> read(Topic<T> topic, IntPredicate partitions) {
        List<Committed<T>> records = Committed.read(kafka, topic, partitions);
        records.forEach(record -> sentMillis.add(record.writtenMs()));
        return records.stream().map(Committed::value).toList();
    }
}
