package io.heapflux.readers;

import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LineOrder;
import io.heapflux.readers.text.Lines;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One text log, in one or more parts. */
public final class TextLog {
    private static final int PROBE_BYTES = 128 * 1024;
    private static final int PROBE_LINES = 2000;

    private final LogContext context;
    private final Processes processes;
    private @Nullable LineOrder order;
    private boolean recognised;
    private Predicate<Line> wanted = line -> true;

    public TextLog(LogContext context) {
        this.context = context;
        processes = new Processes(context);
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
        try {
            boolean beginsAtEnd = !part.isPipe() && isNewestFirst(part);
            if (beginsAtEnd) {
                AtomicInteger left = new AtomicInteger(PROBE_LINES);
                Predicate<Line> early = line -> left.get() > 0 && left.getAndDecrement() > 0;
                wanted = early.and(wanted);
            }
            try (Content content = beginsAtEnd ? Content.of(part, bytes -> {}) : Content.head(part, PROBE_BYTES)) {
                read(part, content);
            }
        } catch (IOException e) {
            throw part.unreadable(e);
        }
        return processes.firstPosition();
    }

    private static boolean isNewestFirst(Source part) throws IOException {
        try (Content content = Content.head(part, PROBE_BYTES)) {
            Findings unused = new Findings();
            LineOrder order =
                    new LineOrder(new Lines(content.text(), "", "", unused), Dialects::isGcLine, line -> {}, unused);
            order.read();
            return order.isBackwards();
        }
    }

    /** Reads the next part, and returns whether it held a GC line. */
    public boolean read(Source part, Content content) throws IOException {
        boolean hadGcLine = read(new Lines(content.text(), part.name(), part.fileName(), context.findings()));
        if (content.cutShort()) {
            context.findings().cutShort(part.name());
        }
        return hadGcLine;
    }

    /** Reads the lines that there are now, and returns whether one was a GC line. */
    public boolean read(Lines lines) throws IOException {
        recognised = false;
        if (order == null || !order.isOf(lines)) {
            release();
            processes.beginPart();
            order = new LineOrder(lines, Dialects::isGcLine, this::accept, context.findings());
        }
        order.read();
        return recognised;
    }

    public boolean hasGcLines() {
        return !processes.isEmpty();
    }

    public Position lastPosition() {
        return processes.lastPosition();
    }

    /** Sends what was held back for lines that have not come, although there was time. */
    public void settle() {
        release();
        processes.settle();
    }

    public void finish() {
        release();
        processes.finish();
    }

    private void release() {
        try {
            if (order != null) {
                order.release();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void accept(Line line) {
        if (!wanted.test(line)) {
            return;
        }
        context.continuity().setLineDateNs(line.dateNs());
        ProcessOutput output = processes.outputOf(line);
        if (output != null) {
            recognised |= output.accept(line, !recognised);
        } else if (!line.isTerminated() && !processes.isEmpty()) {
            context.findings().cutShort(line.sourceName());
        }
    }
}
