package io.heapflux.bench.faults;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.bench.rig.OutputReader;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;

/** Compares the committed output with a replay of the input. Provisional records depend on timing; no others may. */
final class Audit {
    /** These also depend on when events arrive, which the faults change. */
    private static final Set<String> TIMED_RULES = Set.of("silent", "outlier");

    private final Connection kafka;
    private final Findings findings;
    private final Scorecard card;
    private final List<Long> sentMillis = new ArrayList<>();
    private long takenBack;

    Audit(Connection kafka, Findings findings, Scorecard card) {
        this.kafka = kafka;
        this.findings = findings;
        this.card = card;
    }

    void check(List<Event> events, List<Traffic.Poison> poison) {
        Results expected = replay(events);
        compare(
                "finalWindows",
                "final windows",
                expected.windows(),
                read(Topic.WINDOWS),
                windows -> group(windows.filter(window -> !window.getProvisional()), RunWindow::getRun));
        compare(
                "alerts",
                "alerts",
                expected.alerts(),
                read(Topic.ALERTS),
                alerts -> group(alerts.filter(alert -> !TIMED_RULES.contains(alert.getRule())), Alert::getRun));
        List<RunSummary> summaries = read(Topic.RUNS);
        compare(
                "summaries",
                "summaries that are not idle",
                expected.summaries(),
                summaries,
                all -> group(all.filter(summary -> summary.getStatus() != RunStatus.idle), RunSummary::getRun));
        compare(
                "lastSummaries",
                "last summaries of runs",
                expected.summaries(),
                summaries,
                all -> all.collect(Collectors.toMap(RunSummary::getRun, List::of, (older, newer) -> newer)));
        List<Traffic.Poison> deadLetters = read(Topic.DEAD_LETTERS).stream()
                .map(letter -> new Traffic.Poison(letter.getPartition(), letter.getOffset(), letter.getValueBytes()))
                .toList();
        compare("deadLetters", "dead letters", poison, deadLetters, all -> group(all, Traffic.Poison::partition));
        compare(
                "serviceWindows",
                "last revisions of service windows",
                ServiceFigures.merge(expected.windows()),
                ServiceFigures.lastRevisions(read(Topic.SERVICES), findings),
                all -> group(all, ServiceFigures::id));
        card.figure("takenBack", "records that aborted transactions took back", Samples.of((double) takenBack));
    }

    /** Returns how many of the committed records were sent between each of these times and the next. */
    Samples outputBetween(List<Long> timesMillis) {
        return new Samples(IntStream.range(1, timesMillis.size())
                .mapToObj(i -> (double) sentMillis.stream()
                        .filter(sent -> sent >= timesMillis.get(i - 1) && sent < timesMillis.get(i))
                        .count())
                .toList());
    }

    private static Results replay(List<Event> events) {
        Results all = new Results();
        Replay replay = new Replay(batch -> {
            all.windows().addAll(batch.windows());
            all.summaries().addAll(batch.summaries());
            all.alerts().addAll(batch.alerts());
        });
        events.forEach(replay);
        replay.finish();
        return all;
    }

    private <K, T> void compare(
            String key, String what, List<T> expected, List<T> actual, Function<Stream<T>, Map<K, List<T>>> view) {
        Map<K, List<T>> wanted = view.apply(expected.stream());
        findings.compare(what, wanted, view.apply(actual.stream()));
        card.figure(
                key,
                "compared: " + what,
                Samples.of(wanted.values().stream().mapToInt(List::size).sum()));
    }

    private static <K, T> Map<K, List<T>> group(Stream<T> records, Function<T, K> key) {
        return records.collect(Collectors.groupingBy(key));
    }

    private <T extends HeapfluxRecord> List<T> read(Topic<T> topic) {
        try (OutputReader committed = new OutputReader(kafka, topic, IsolationLevel.READ_COMMITTED);
                OutputReader written = new OutputReader(kafka, topic, IsolationLevel.READ_UNCOMMITTED)) {
            RecordDecoder<T> decoder = topic.decoder();
            List<T> values = new ArrayList<>();
            for (ConsumerRecord<byte[], byte[]> record : committed.readToEnd()) {
                values.add(decoder.decode(record.value()));
                sentMillis.add(record.timestamp());
            }
            takenBack += written.readToEnd().size() - values.size();
            return values;
        }
    }
}
