package io.heapflux.readers;

import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Lines;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One text log, in one or more parts. */
public final class TextLog {
    private static final int PROBE_BYTES = 128 * 1024;
    private static final int MAX_CONTAINERS = 1024;

    private final LogContext context;
    /** Compose interleaves the output of its containers. Other logs have the one key "". */
    private final Map<String, ProcessOutput> containers = new LinkedHashMap<>();

    private Predicate<Line> wanted = line -> true;

    public TextLog(LogContext context) {
        this.context = context;
    }

    /** Shows each line to the filter first, unwrapped and oldest first, and passes over those that it refuses. */
    TextLog keeping(Predicate<Line> filter) {
        wanted = filter;
        return this;
    }

    /** Returns a log whose events go to the sink under no names, and whose notes go nowhere. */
    public static TextLog probe(String name, Consumer<Event> sink) {
        ReadOptions none = new ReadOptions(null, null, Map.of(), null);
        return new TextLog(new LogContext(name, "", none, sink, new Findings()));
    }

    /** Returns where a part begins, from its first bytes, and leaves it unread. */
    public static Position firstPosition(Source part) {
        return probe(part.name(), event -> {}).readFirstPosition(part);
    }

    Position readFirstPosition(Source part) {
        try (Content content = Content.head(part, PROBE_BYTES)) {
            read(part, content);
        } catch (IOException e) {
            throw part.unreadable(e);
        }
        return positionOfFirstContainer(ProcessOutput::firstPosition);
    }

    /** Reads the next part, and returns whether it held a GC line. */
    public boolean read(Source part, Content content) throws IOException {
        boolean recognised = read(new Lines(content.text(), part.name(), part.fileName(), context.findings()));
        if (content.cutShort()) {
            context.findings().cutShort(part.name());
        }
        return recognised;
    }

    /** Reads the lines that there are now, and returns whether one was a GC line. */
    public boolean read(Lines lines) throws IOException {
        boolean recognised = false;
        String container = null;
        ProcessOutput output = null;
        for (Line line = lines.next(); line != null; line = lines.next()) {
            if (!wanted.test(line)) {
                continue;
            }
            if (output == null || !line.container().equals(container)) {
                container = line.container();
                output = outputOf(line);
            }
            if (output != null) {
                recognised |= output.accept(line, !recognised);
            } else if (!line.isTerminated() && !containers.isEmpty()) {
                context.findings().cutShort(line.sourceName());
            }
        }
        return recognised;
    }

    public boolean hasGcLines() {
        return !containers.isEmpty();
    }

    public Position lastPosition() {
        return positionOfFirstContainer(ProcessOutput::lastPosition);
    }

    /** Sends what was held back for lines that have not come, although there was time. */
    public void settle() {
        containers.values().forEach(ProcessOutput::settle);
    }

    public void finish() {
        containers.values().forEach(ProcessOutput::finish);
    }

    private Position positionOfFirstContainer(Function<ProcessOutput, Position> position) {
        return containers.values().stream().findFirst().map(position).orElse(Position.UNKNOWN);
    }

    /** Returns null until the container has written a GC line. */
    private @Nullable ProcessOutput outputOf(Line line) {
        ProcessOutput output = containers.get(line.container());
        if (output == null && Dialects.of(line) != null) {
            if (containers.size() == MAX_CONTAINERS) {
                throw new BadInputException(context.name() + " mixes more than " + MAX_CONTAINERS + " containers");
            }
            if (!containers.isEmpty()) {
                context.continuity().setMixed();
            }
            output = new ProcessOutput(context);
            containers.put(line.container(), output);
        }
        return output;
    }
}
