package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicReader;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded runs that a test publishes in portions, and the check that the job's output is that of their replay. */
final class Fleet {
    private final Connection kafka;
    private final Random random = new Random(7);
    private final List<RunEvents> runs;
    private final long[] nowNs;
    private final List<Event> published = new ArrayList<>();

    Fleet(Connection kafka, int size) {
        this.kafka = kafka;
        runs = IntStream.range(0, size)
                .mapToObj(i -> new RunEvents("run-" + i, "shop", "hotspot"))
                .toList();
        nowNs = new long[size];
    }

    void publish(int count) {
        try (FilePublisher publisher =
                new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS), kafka.eventEncoder())) {
            for (int i = 0; i < count; i++) {
                int run = random.nextInt(runs.size());
                nowNs[run] += random.nextLong(4_000_000_000L);
                Event event = runs.get(run).next(nowNs[run]);
                if (event.getSequence() == 0) {
                    event.setStart(
                            RunStart.newBuilder().setInstance("pod-" + run).build());
                } else {
                    event.setCollection(collection(random.nextLong(210_000_000)));
                }
                published.add(event);
                publisher.accept(event);
            }
            publisher.flush();
        }
    }

    static GcCollection collection(long pauseNs) {
        return GcCollection.newBuilder()
                .setKind(GcKind.young)
                .setBlocking(true)
                .setDurationNs(pauseNs)
                .setPauseNs(pauseNs)
                .build();
    }

    /** For results that come from a copy of the events, and differ in their marks of history. */
    void assertWindowsHoldEveryCollection(Connection copy) throws IOException {
        Map<String, Long> expected = published.stream()
                .filter(event -> event.getCollection() != null)
                .collect(Collectors.groupingBy(
                        event -> event.getRun() + "@" + event.getEndNs() / 10_000_000_000L * 10_000,
                        Collectors.counting()));
        Map<String, Long> latest = new HashMap<>();
        read(copy, Topic.WINDOWS).stream()
                .filter(window -> window.getCollections() > 0)
                .forEach(window -> latest.put(window.getRun() + "@" + window.getStartMs(), window.getCollections()));
        assertThat(latest).isEqualTo(expected);
    }

    /** Provisional records depend on when the job found a run silent; all others must be those of the replay. */
    void assertResultsAreThoseOfReplay() throws IOException {
        List<Results> batches = new ArrayList<>();
        Replay replay = new Replay(batches::add);
        published.forEach(replay);
        replay.finish();
        List<RunSummary> summaries =
                batches.stream().flatMap(batch -> batch.summaries().stream()).toList();
        List<RunSummary> liveSummaries = read(kafka, Topic.RUNS);

        assertThat(byRun(read(kafka, Topic.ALERTS).stream(), Alert::getRun))
                .isNotEmpty()
                .isEqualTo(byRun(batches.stream().flatMap(batch -> batch.alerts().stream()), Alert::getRun));
        assertThat(finalWindows(read(kafka, Topic.WINDOWS).stream()))
                .isEqualTo(finalWindows(batches.stream().flatMap(batch -> batch.windows().stream())));
        assertThat(periodic(liveSummaries)).isEqualTo(periodic(summaries));
        assertThat(last(liveSummaries)).hasSameSizeAs(runs).isEqualTo(last(summaries));
    }

    void assertServicesHoldEveryCollection() throws IOException {
        Map<Long, Long> expected = published.stream()
                .filter(event -> event.getCollection() != null)
                .collect(Collectors.groupingBy(
                        event -> event.getEndNs() / 10_000_000_000L * 10_000, Collectors.counting()));
        Map<Long, Long> merged = new HashMap<>();
        read(kafka, Topic.SERVICES).forEach(window -> merged.put(window.getStartMs(), window.getCollections()));
        assertThat(merged).isEqualTo(expected);
    }

    private static Map<String, List<RunWindow>> finalWindows(Stream<RunWindow> windows) {
        return byRun(windows.filter(window -> !window.getProvisional()), RunWindow::getRun);
    }

    private static Map<String, List<RunSummary>> periodic(List<RunSummary> summaries) {
        return byRun(summaries.stream().filter(summary -> summary.getStatus() != RunStatus.idle), RunSummary::getRun);
    }

    private static Map<String, RunSummary> last(List<RunSummary> summaries) {
        return summaries.stream()
                .collect(Collectors.toMap(RunSummary::getRun, summary -> summary, (older, newer) -> newer));
    }

    private static <T> Map<String, List<T>> byRun(Stream<T> records, Function<T, String> run) {
        return records.collect(Collectors.groupingBy(run));
    }

    static <T extends HeapfluxRecord> List<T> read(Connection kafka, Topic<T> topic) throws IOException {
        List<T> records = new ArrayList<>();
        try (TopicReader reader = new TopicReader(kafka, List.of(topic), true, true)) {
            while (!reader.isAtEnd()) {
                reader.poll().forEach(record -> records.add(topic.type().cast(record)));
            }
        }
        return records;
    }
}
