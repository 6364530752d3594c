package io.heapflux.cli;

import static java.util.Objects.requireNonNull;

import io.heapflux.cli.io.EventFile;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.TopicReader;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "record", description = "Copy the events topic, from its beginning, into an event log.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RecordCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private OutOptions out;

    @Mixin
    private RangeOptions range;

    @Option(names = "--follow", description = "Go on past the present end, until Ctrl-C.")
    private boolean follow;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Usage.require(command, out.isGiven(), "Missing required option: '--out=FILE.avro'");
        range.check(command);
        try (EventFile file = requireNonNull(out.openIfGiven());
                TopicReader reader = new TopicReader(
                        kafka.connect(TopicUse.reading(Topic.EVENTS)), List.of(Topic.EVENTS), true, !follow)) {
            StopSignal stop = StopSignal.install();
            Consumer<Event> sink = range.filterInto(file);
            while (!stop.isRaised() && !reader.isAtEnd()) {
                reader.poll().forEach(event -> sink.accept((Event) event));
                file.flushIfDue();
            }
            if (!follow && !reader.isAtEnd()) {
                throw new IOException("stopped before the end of the topic");
            }
            Streams.tell(file.complete());
        }
        return ExitCode.OK;
    }
}
