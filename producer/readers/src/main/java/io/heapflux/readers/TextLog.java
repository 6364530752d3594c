package io.heapflux.readers;

import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Lines;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** One text log, in one or more parts. The first line that a dialect recognises chooses the parser. */
final class TextLog {
    private static final int PROBE_BYTES = 128 * 1024;
    private static final int MAX_CONTAINERS = 1024;

    private final LogContext context;
    /** Compose interleaves the output of its containers, so each has a parser. Other logs have the one key "". */
    private final Map<String, LogParser> parsers = new LinkedHashMap<>();

    TextLog(Source firstPart, ReadOptions options, Consumer<Event> sink, Findings findings) {
        context = new LogContext(firstPart.name(), firstPart.stem(), options, sink, findings);
    }

    /** Returns where a part begins, from its first bytes, and leaves it unread. */
    static Position firstPosition(Source part) {
        TextLog probe = new TextLog(part, new ReadOptions(null, null, Map.of(), null), event -> {}, new Findings());
        try (Content content = Content.head(part, PROBE_BYTES)) {
            probe.read(part, content);
        } catch (IOException e) {
            throw part.unreadable(e);
        }
        return probe.parsers.isEmpty() ? Position.UNKNOWN : probe.firstParser().firstPosition();
    }

    /** Reads the next part, and returns whether it held a GC line. */
    boolean read(Source part, Content content) throws IOException {
        Lines lines = new Lines(content.text(), part.name(), part.fileName(), context.findings());
        boolean recognised = false;
        String container = "";
        LogParser parser = parsers.get(container);
        for (Line line = lines.next(); line != null; line = lines.next()) {
            if (!line.container().equals(container)) {
                container = line.container();
                parser = parsers.get(container);
            }
            if (parser == null || !recognised) {
                Dialect dialect = Dialects.of(line);
                recognised |= dialect != null;
                if (dialect != null && parser == null) {
                    parser = addParser(container, dialect);
                }
            }
            if (parser != null) {
                parser.accept(line);
            } else if (!line.isTerminated() && !parsers.isEmpty()) {
                context.findings().cutShort(part.name());
            }
        }
        if (content.cutShort()) {
            context.findings().cutShort(part.name());
        }
        return recognised;
    }

    Position lastPosition() {
        return parsers.isEmpty() ? Position.UNKNOWN : firstParser().lastPosition();
    }

    void finish() {
        for (LogParser parser : parsers.values()) {
            parser.finish();
        }
    }

    private LogParser firstParser() {
        return parsers.values().iterator().next();
    }

    private LogParser addParser(String container, Dialect dialect) {
        if (parsers.size() == MAX_CONTAINERS) {
            throw new BadInputException(context.name() + " mixes more than " + MAX_CONTAINERS + " containers");
        }
        LogParser parser = dialect.newParser(context);
        parsers.put(container, parser);
        return parser;
    }
}
