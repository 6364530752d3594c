package io.heapflux.cli;

import static java.util.Objects.requireNonNull;

import io.heapflux.cli.io.EventFile;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.cli.reprocess.StoredEvents;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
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
        try (EventFile file = requireNonNull(out.openIfGiven())) {
            Connection connection = kafka.connect(TopicUse.reading(Topic.EVENTS));
            Consumer<Event> sink = range.filterInto(file).andThen(event -> file.flushIfDue());
            try (StoredEvents events = new StoredEvents(connection, StopSignal.install()::isRaised)) {
                if (follow) {
                    events.follow(sink, file::flushIfDue);
                } else if (!events.readToEnd(sink)) {
                    throw new IOException("stopped before the end of the topic");
                }
            }
            Streams.tell(file.complete());
        }
        return ExitCode.OK;
    }
}
