package io.heapflux.cli;

import io.heapflux.cli.io.EventFile;
import io.heapflux.cli.io.Handoff;
import io.heapflux.cli.io.Progress;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.pipeline.report.JsonReport;
import io.heapflux.pipeline.report.Report;
import io.heapflux.pipeline.report.RuntimeReport;
import io.heapflux.pipeline.report.TextReport;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.pipeline.web.HtmlReport;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.readers.InputReport;
import io.heapflux.readers.Inputs;
import io.heapflux.readers.ReadOptions;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Compute the statistics and alerts of GC logs or event logs. Needs no broker.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReplayCommand implements Callable<Integer> {
    enum Format {
        text,
        json,
        html,
        art,
        ark,
        openj9
    }

    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "GC logs of any runtime, JFR recordings or event logs, folders of them, or - for standard input.")
    private List<String> files;

    @Option(names = "--format", paramLabel = "NAME", description = "One of ${COMPLETION-CANDIDATES} (default: text).")
    private Format format = Format.text;

    @Option(
            names = "--start-time",
            paramLabel = "TIME",
            description = "When a log with only uptime began, such as 2027-01-02T03:04:05Z (default: the Unix epoch).")
    private @Nullable Instant startTime;

    @Mixin
    private RuleGate gate;

    @Mixin
    private NameOptions names;

    @Mixin
    private OutOptions out;

    @Mixin
    private KafkaOptions kafka;

    @Override
    public Integer call() throws IOException, InterruptedException {
        names.check(command);
        gate.check(command);
        StageSettings stages = kafka.config().stages();
        Inputs inputs = Inputs.open(files, System.in);
        try (Report report = newReport()) {
            Replay replay = Replay.toLastSummaries(stages, results -> {
                report.add(results);
                gate.add(results);
            });
            InputReport input = replay(inputs, replay);
            List<String> notes = Stream.of(input.notes(), replay.notes(), report.notes())
                    .flatMap(List::stream)
                    .toList();
            // The text summary has the notes too, so a terminal would show them twice.
            if (format != Format.text || !Streams.outIsTerminal()) {
                notes.forEach(Streams::tell);
            }
            OutputStream stdout = Streams.out();
            report.write(new Report.Input(input.lines(), input.unrecognisedLines(), notes), stdout);
            stdout.flush();
        }
        return gate.judge();
    }

    private Report newReport() throws IOException {
        return switch (format) {
            case text -> new TextReport();
            case json -> new JsonReport();
            case html -> new HtmlReport();
            case art -> RuntimeReport.art();
            case ark -> RuntimeReport.ark();
            case openj9 -> RuntimeReport.openJ9();
        };
    }

    private InputReport replay(Inputs inputs, Replay replay) throws IOException, InterruptedException {
        try (EventFile file = out.openIfGiven();
                FilePublisher publisher = kafka.isGiven() ? publisherOn(kafka.connect(TopicUse.PUBLISHING)) : null) {
            ReadOptions options = new ReadOptions(names.service, names.instance, names.labels, startTime);
            InputReport input;
            try (Progress progress = new Progress(inputs.totalBytes())) {
                input = Handoff.feed(replay, stages -> {
                    Consumer<Event> sink = file == null ? stages : stages.andThen(file);
                    return inputs.read(options, publisher == null ? sink : sink.andThen(publisher), progress);
                });
            }
            List<Event> idleMarkers = replay.finish();
            if (publisher != null) {
                idleMarkers.forEach(publisher);
                publisher.flush();
            }
            if (file != null) {
                Streams.tell(file.complete());
            }
            return input;
        }
    }

    private static FilePublisher publisherOn(Connection connection) {
        return new FilePublisher(connection.properties(), connection.name(Topic.EVENTS), connection.eventEncoder())
                .asHistory();
    }
}
