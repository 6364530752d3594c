package io.heapflux.readers;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.readers.text.Author;
import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one process, or of a log that names none. They are mostly in one dialect, but a restart on another
 * JDK changes it in mid-file.
 */
final class ProcessOutput {
    private final LogContext log;
    private final LogContext context;
    private final Author author;
    private final UnaryOperator<String> freeRunId;
    private final Map<String, String> renamedRuns = new HashMap<>();
    private final UnnamedMix mix;
    private final Map<Dialect, LogParser> parsers = new LinkedHashMap<>();
    /** The first two bytes of the current dialect's lines. Only a line that begins otherwise is shown to the dialects. */
    private final BitSet usualBeginnings = new BitSet();

    private @Nullable LogParser current;
    private @Nullable Dialect currentDialect;

    /** The ids come from whoever knows those of the log's other processes. */
    ProcessOutput(LogContext log, Author author, UnaryOperator<String> freeRunId) {
        this.log = log;
        this.author = author;
        this.freeRunId = freeRunId;
        mix = new UnnamedMix(log, this::lastPosition);
        context = log.withSink(this::send).withStem(requireNonNullElse(author.service(), log.stem()));
    }

    private void send(Event event) {
        RunStart start = event.getStart();
        if (start != null) {
            String id = freeRunId.apply(event.getRun());
            if (!id.equals(event.getRun())) {
                renamedRuns.put(event.getRun(), id);
            }
            if (log.options().instance() == null) {
                start.setInstance(author.instanceWith(start.getInstance()));
            }
        }
        if (!renamedRuns.isEmpty()) {
            event.setRun(renamedRuns.getOrDefault(event.getRun(), event.getRun()));
        }
        mix.see(event);
        log.sink().accept(event);
    }

    /** Takes a line. Returns true if a dialect was asked and recognised it; one is asked for sure if {@code ask}. */
    boolean accept(Line line, boolean ask) {
        int first = line.at(line.start()) & 0x7f;
        int beginning = first << 7 | (line.at(line.start() + 1) & 0x7f);
        Dialect dialect = null;
        if (ask || current == null || (first != ' ' && !usualBeginnings.get(beginning) && mayBeForeign(line))) {
            dialect = currentDialect != null && currentDialect.recognises(line) ? currentDialect : Dialects.of(line);
        }
        if (dialect != null) {
            if (!dialect.equals(currentDialect)) {
                usualBeginnings.clear();
                currentDialect = dialect;
                current = parsers.computeIfAbsent(dialect, found -> found.newParser(context));
            }
            usualBeginnings.set(beginning);
        }
        if (current != null) {
            current.accept(line);
        }
        return dialect != null;
    }

    private boolean mayBeForeign(Line line) {
        return line.start() < line.end() && (currentDialect == null || !currentDialect.owns(line));
    }

    Position firstPosition() {
        return parsers.isEmpty()
                ? Position.UNKNOWN
                : parsers.values().iterator().next().firstPosition();
    }

    Position lastPosition() {
        return current == null ? Position.UNKNOWN : current.lastPosition();
    }

    /** A process that has said that it exits, and then fell silent, has no more to say. */
    void settle() {
        parsers.values().forEach(LogParser::settle);
        if (lastPosition().exited()) {
            finish(false);
        }
    }

    void finish(boolean succeeded) {
        parsers.values().forEach(succeeded ? LogParser::finishBeforeSuccessor : LogParser::finish);
        parsers.clear();
        current = null;
        currentDialect = null;
    }
}
