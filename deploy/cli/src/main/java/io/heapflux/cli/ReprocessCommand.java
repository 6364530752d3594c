package io.heapflux.cli;

import io.heapflux.cli.config.Config;
import io.heapflux.cli.io.StopSignal;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicUse;
import io.heapflux.cli.log.Fatal;
import io.heapflux.cli.reprocess.Recovery;
import io.heapflux.cli.reprocess.StoredEvents;
import io.heapflux.pipeline.job.Job;
import io.heapflux.pipeline.job.JobSettings;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "reprocess",
        description = "Run the stored events again, as with new thresholds, into the topics of another prefix,"
                + " or recover dead letters.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReprocessCommand implements Callable<Integer> {
    private static final String INCOMPLETE_COPY = "The copy is incomplete: start again with another --to-prefix";

    @Spec
    private CommandSpec command;

    @Mixin
    private KafkaOptions kafka;

    @Option(
            names = "--to-prefix",
            paramLabel = "TEXT",
            description = "The start of the new topics' names. Nothing is written under --prefix.")
    private @Nullable String toPrefix;

    @Option(
            names = "--dead-letters",
            description = "Instead, send the events that lacked --schema-registry back to the job under --prefix.")
    private boolean deadLetters;

    @Mixin
    private RangeOptions range;

    private long copied;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Usage.require(command, deadLetters == (toPrefix == null), "Give either --to-prefix or --dead-letters");
        if (toPrefix == null) {
            recoverDeadLetters();
        } else {
            reprocessInto(toPrefix);
        }
        return ExitCode.OK;
    }

    private void recoverDeadLetters() throws IOException, InterruptedException {
        Usage.require(command, !range.isGiven(), "--dead-letters takes no --from or --to");
        Connection live = kafka.connection();
        Usage.require(command, live.registry() != null, "--dead-letters needs --schema-registry");
        live.prepare(TopicUse.RECOVERY, kafka.layout());
        long sent = Recovery.intoOwnPrefix(live, StopSignal.install()::isRaised);
        Streams.tell(
                sent == 0
                        ? live.name(Topic.DEAD_LETTERS) + " holds no new event that this registry decodes."
                        : "sent " + sent + " events back to " + live.name(Topic.EVENTS)
                                + ". A job with --schema-registry counts them.");
    }

    private void reprocessInto(String prefix) throws IOException, InterruptedException {
        range.check(command);
        Usage.require(command, Config.isPrefix(prefix), "--to-prefix " + Config.PREFIX_RULE);
        Connection live = kafka.connection();
        Connection target = new Connection(live.properties(), prefix, live.registry());
        Usage.require(
                command,
                Collections.disjoint(topicsOf(live), topicsOf(target)),
                "--to-prefix must share no topic with the live prefix '" + live.prefix() + "'");
        live.prepare(TopicUse.SOURCE_OF_COPY, kafka.layout());
        if (target.wasWritten(Topic.EVENTS)) {
            throw new IOException(target.name(Topic.EVENTS) + " already holds events. Choose another --to-prefix");
        }
        target.prepare(TopicUse.JOB, kafka.layout());
        Fatal.watchThreads();
        StopSignal stop = StopSignal.install();
        copy(live, target, stop);
        Streams.tell("copied " + copied + " events to " + target.name(Topic.EVENTS) + ".");
        process(target, stop);
    }

    private static List<String> topicsOf(Connection connection) {
        return Topic.ALL.stream().map(connection::name).toList();
    }

    private void copy(Connection live, Connection target, StopSignal stop) throws IOException {
        try (StoredEvents events = new StoredEvents(live, stop::isRaised);
                FilePublisher publisher = new FilePublisher(
                                target.properties(), target.name(Topic.EVENTS), target.eventEncoder())
                        .asHistory()) {
            Consumer<Event> sink = range.filterInto(event -> {
                RunStart start = event.getStart();
                if (start != null) {
                    start.setReprocessed(true);
                }
                publisher.accept(event);
                copied++;
            });
            Recovery.readExpired(live, events.position(), stop::isRaised, sink);
            if (!events.readToEnd(sink)) {
                throw new IOException("stopped");
            }
            publisher.flush();
        } catch (IOException | KafkaException e) {
            Throwable reason = e instanceof IOException ? e : ExceptionUtils.getRootCause(e);
            throw new IOException(reason.getMessage() + ". " + INCOMPLETE_COPY, e);
        }
    }

    private void process(Connection target, StopSignal stop) throws IOException, InterruptedException {
        Config config = kafka.config();
        int lanes = Runtime.getRuntime().availableProcessors();
        Job job = new Job(new JobSettings(
                target.properties(),
                target.prefix(),
                lanes,
                true,
                null,
                config.stages(),
                config.timing(),
                target.registry()));
        stop.onStop(job::stop);
        job.run();
        if (stop.isRaised()) {
            throw new IOException("stopped before the end. The copy is complete, so 'heapflux run --until-caught-up"
                    + " --prefix " + target.prefix() + "' with the same --config does the rest");
        }
        Streams.tell(RunCommand.outcome(job, target));
    }
}
