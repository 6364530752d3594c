package io.heapflux.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.TopicReader;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.pipeline.report.PlainJson;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "tail", description = "Print a topic's committed records, one JSON object a line.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TailCommand implements Callable<Integer> {
    private static final String TOPICS = "windows, runs, services, alerts, events, dead-letters, schemas or state";

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "TOPIC", description = TOPICS + ".")
    private String suffix;

    @Mixin
    private KafkaOptions kafka;

    @Option(names = "--from-beginning", description = "Start at the oldest record instead of now.")
    private boolean fromBeginning;

    @Option(names = "--until-end", description = "Exit after the records that are there now.")
    private boolean untilEnd;

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Topic<?>> topics = Topic.ALL.stream()
                .filter(topic -> topic.suffix().equals(suffix))
                .toList();
        Usage.require(command, !topics.isEmpty(), "TOPIC is one of " + TOPICS + ", not '" + suffix + "'");
        try (TopicReader reader = new TopicReader(
                        kafka.connect(TopicUse.reading(topics.get(0))), topics, fromBeginning, untilEnd);
                JsonGenerator json = PlainJson.generator(Streams.out())) {
            StopSignal stop = StopSignal.install();
            while (!stop.isRaised() && !reader.isAtEnd()) {
                for (HeapfluxRecord record : reader.poll()) {
                    PlainJson.write(json, record);
                    json.writeRaw('\n');
                }
                json.flush();
            }
        }
        return ExitCode.OK;
    }
}
