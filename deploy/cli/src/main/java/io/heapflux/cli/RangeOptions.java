package io.heapflux.cli;

import io.heapflux.cli.reprocess.RangeFilter;
import io.heapflux.cli.reprocess.TimeRange;
import io.heapflux.schemas.events.Event;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that choose stored events by their own time. */
final class RangeOptions {
    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Only events that ended at or after this, such as 2027-01-02T03:04:05Z.")
    private @Nullable Instant from;

    @Option(names = "--to", paramLabel = "TIME", description = "Only events that ended before this.")
    private @Nullable Instant to;

    void check(CommandSpec command) {
        Usage.require(command, from == null || to == null || from.isBefore(to), "--from must be before --to");
    }

    boolean isGiven() {
        return from != null || to != null;
    }

    Consumer<Event> filterInto(Consumer<Event> sink) {
        return isGiven() ? new RangeFilter(TimeRange.of(from, to), sink) : sink;
    }
}
