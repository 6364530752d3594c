package io.heapflux.cli;

import io.heapflux.cli.io.Handoff;
import io.heapflux.cli.io.Progress;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.reprocess.RangeFilter;
import io.heapflux.cli.reprocess.TimeRange;
import io.heapflux.pipeline.compare.Comparison;
import io.heapflux.pipeline.compare.Measure;
import io.heapflux.pipeline.compare.Side;
import io.heapflux.pipeline.report.ComparisonJson;
import io.heapflux.pipeline.report.ComparisonPage;
import io.heapflux.pipeline.report.ComparisonText;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.readers.Inputs;
import io.heapflux.readers.ReadOptions;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description = "Set the GC figures of a candidate beside those of a baseline. Needs no broker.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CompareCommand implements Callable<Integer> {
    private static final Pattern GATE =
            Pattern.compile("\\s*(?<key>[^=\\s]+)\\s*=\\s*(?<percent>\\d{1,9}(\\.\\d+)?)\\s*%\\s*");

    enum Format {
        text,
        json,
        html
    }

    @Spec
    private CommandSpec command;

    @Parameters(
            index = "0",
            paramLabel = "BASELINE",
            description = "A GC log, recording or event log, or a folder or zip of them.")
    private String baseline;

    @Parameters(index = "1", paramLabel = "CANDIDATE", description = "The same, after the change.")
    private String candidate;

    @Option(names = "--format", paramLabel = "NAME", description = "One of ${COMPLETION-CANDIDATES} (default: text).")
    private Format format = Format.text;

    @Option(
            names = "--skip-warmup",
            paramLabel = "TIME",
            description = "Leave out the beginning of each run, such as 2m.")
    private @Nullable Duration warmup;

    @Option(
            names = "--max-regression",
            paramLabel = "FIGURE=N%",
            split = ",",
            completionCandidates = MeasureKeys.class,
            description =
                    "Exit with 3 if the figure is more than this much worse. May be repeated. The figures are ${COMPLETION-CANDIDATES}.")
    private List<String> gates = new ArrayList<>();

    private final List<String> notes = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Map<String, Double> limits = limits();
        Usage.require(command, !(baseline.equals("-") && candidate.equals("-")), "Only one side can be standard input");
        Inputs before = Inputs.open(List.of(baseline), System.in);
        Inputs after = Inputs.open(List.of(candidate), System.in);
        Comparison comparison = Comparison.of(read(baseline, before), read(candidate, after), limits, notes);
        comparison.notes().forEach(Streams::tell);
        switch (format) {
            case text -> ComparisonText.write(comparison, Streams.out());
            case json -> ComparisonJson.write(comparison, Streams.out());
            case html -> ComparisonPage.write(comparison, Streams.out());
        }
        Streams.out().flush();
        comparison.failedGates().forEach(row -> Streams.tell(ComparisonText.failure(row)));
        return comparison.failedGates().isEmpty() ? ExitCode.OK : Heapflux.GATE_NOT_MET;
    }

    private Map<String, Double> limits() {
        Map<String, Double> limits = new HashMap<>();
        for (String gate : gates) {
            Matcher parts = GATE.matcher(gate);
            Usage.require(
                    command, parts.matches(), "--max-regression takes a form such as p99=10%, not '" + gate + "'");
            String key = parts.group("key");
            Usage.require(
                    command,
                    Measure.named(key).isPresent(),
                    "--max-regression takes one of " + String.join(", ", new MeasureKeys()) + ", not '" + key + "'");
            limits.merge(key, Double.parseDouble(parts.group("percent")) / 100, Math::min);
        }
        return limits;
    }

    private Side read(String name, Inputs inputs) {
        Side side = new Side(name);
        Replay replay = Replay.toLastSummaries(StageSettings.DEFAULT, side::add);
        // Only lengths of time are compared, so where a log without dates begins is no concern.
        ReadOptions options = new ReadOptions(null, null, Map.of(), Instant.EPOCH);
        try (Progress progress = new Progress(inputs.totalBytes())) {
            notes.addAll(Handoff.feed(replay, stages -> {
                Consumer<Event> sink =
                        warmup == null ? stages : new RangeFilter(first -> afterWarmup(name, first), stages);
                return inputs.read(options, sink, progress).notes();
            }));
        }
        replay.finish();
        notes.addAll(replay.notes());
        if (side.runs() == 0) {
            throw new BadInputException(name + " has no events" + (warmup == null ? "" : " after the warm-up"));
        }
        return side;
    }

    private TimeRange afterWarmup(String name, Event first) {
        Long startNs = first.getEndNs();
        if (startNs == null) {
            throw new BadInputException(name + " has no times, so its warm-up cannot be skipped");
        }
        return TimeRange.of(Instant.EPOCH.plusNanos(startNs).plus(warmup), null);
    }

    static final class MeasureKeys implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Measure.ALL.stream().map(Measure::key).iterator();
        }
    }
}
