package io.heapflux.readers;

import io.heapflux.readers.jfr.Recordings;
import io.heapflux.readers.source.Archives;
import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventLogReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One pass over a set of inputs: sends each to its reader, and decides which failures are errors. */
final class Reading {
    private static final String FORMATS = "HotSpot, OpenJ9, Android, Ark or V8, and is no JFR recording or event log";

    private final ReadOptions options;
    private final Consumer<Event> sink;
    private final LongConsumer progress;
    private final Recordings recordings = new Recordings();
    private final Findings findings = new Findings();
    private final Set<String> familiesRead = new HashSet<>();
    private final Map<Source, String> withoutGcLines = new LinkedHashMap<>();
    private long diskBytesRead;

    Reading(ReadOptions options, Consumer<Event> sink, LongConsumer progress) {
        this.options = options;
        this.sink = sink;
        this.progress = progress;
    }

    InputReport read(List<Source> sources) {
        try (Archives archives = new Archives()) {
            List<Source> parts = Recordings.chunksInOrder(archives.unpack(sources));
            Rotation rotation = new Rotation();
            for (Source part : parts) {
                rotation.add(part, parts.size() == 1 ? Position.UNKNOWN : TextLog.firstPosition(part));
            }
            while (!rotation.isEmpty()) {
                readChain(rotation);
            }
            recordings.finish();
            advance(archives.overheadBytes());
        }
        judgeUnreadParts();
        return new InputReport(findings.lines(), findings.unrecognisedLines(), findings.notes());
    }

    /** Reads the earliest part, and every part that carries on from it. */
    private void readChain(Rotation rotation) {
        Source part = rotation.takeEarliest();
        TextLog log = new TextLog(contextOf(part));
        while (part != null) {
            String problem = readPart(part, log);
            if (problem == null) {
                familiesRead.add(part.family());
            } else {
                withoutGcLines.put(part, problem);
            }
            part = rotation.takeSuccessor(part, log.lastPosition(), findings);
        }
        log.finish();
    }

    /** Returns why the part held nothing to read, or null if it did. */
    private @Nullable String readPart(Source part, TextLog log) {
        try (Content content = Content.of(part, this::advance)) {
            byte[] first = content.firstBytes();
            if (first.length == 0) {
                return content.cutShort() ? "is cut short before its first line" : "is empty";
            }
            if (EventLogReader.isEventLog(first)) {
                if (EventLogReader.read(content.bytes(), part.name(), sink).cutShort() || content.cutShort()) {
                    findings.note(part.name() + " is cut short: the events before the cut were read.");
                }
                return null;
            }
            if (Recordings.isRecording(first)) {
                recordings.read(part, content, contextOf(part));
                return null;
            }
            String format = OtherFormats.ofFirstBytes(first);
            if (format == null) {
                long skipped = findings.skippedLines();
                if (log.read(part, content)) {
                    return null;
                }
                return findings.skippedLines() > skipped
                        ? "has lines longer than 1 MiB, which are not read, and no GC line besides"
                        : "is in an unknown format: it has no GC line of " + FORMATS;
            }
            String problem = "is " + format + ", a format that is not read";
            if (part.isNamedByUser()) {
                throw new BadInputException(part.name() + " " + problem);
            }
            return problem;
        } catch (IOException e) {
            throw part.unreadable(e);
        }
    }

    /** A rotated part may hold no GC line, and a folder may hold other files, so long as something was read. */
    private void judgeUnreadParts() {
        List<String> skipped = new ArrayList<>();
        for (Map.Entry<Source, String> unread : withoutGcLines.entrySet()) {
            Source part = unread.getKey();
            String message = part.name() + " " + unread.getValue();
            boolean rotated = familiesRead.contains(part.family());
            if (familiesRead.isEmpty() || (part.isNamedByUser() && !rotated)) {
                throw new BadInputException(message);
            }
            if (!rotated) {
                skipped.add(message + ". It was skipped.");
            } else if (part.diskBytes() > 0) {
                skipped.add(part.name() + " holds no GC line. It was skipped.");
            }
        }
        skipped.forEach(findings::note);
    }

    private LogContext contextOf(Source part) {
        return new LogContext(part.name(), part.stem(), options, sink, findings);
    }

    private void advance(long bytes) {
        diskBytesRead += bytes;
        progress.accept(diskBytesRead);
    }
}
