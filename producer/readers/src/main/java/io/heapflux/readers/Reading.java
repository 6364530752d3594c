package io.heapflux.readers;

import io.heapflux.readers.Overlaps.Copy;
import io.heapflux.readers.jfr.Recordings;
import io.heapflux.readers.source.Archives;
import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.PathNames;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventLogReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pass over a set of inputs: sends each to its reader, and decides which failures are errors. */
final class Reading {
    private static final String FORMATS =
            "HotSpot, OpenJ9, GraalVM, Android, Ark or V8, and is no JFR recording or event log";

    private final ReadOptions options;
    private final Consumer<Event> sink;
    private final LongConsumer progress;
    private final Recordings recordings = new Recordings();
    private final Findings findings = new Findings();
    private final Set<String> familiesRead = new HashSet<>();
    private final Set<String> familiesCopied = new HashSet<>();
    private final Map<Source, String> withoutGcLines = new LinkedHashMap<>();
    private final Map<Source, String> notUnderstood = new HashMap<>();
    private final Overlaps overlaps = new Overlaps(findings);
    private final RunNames runNames;
    private Map<List<String>, String> logNames = Map.of();
    private long diskBytesRead;

    Reading(ReadOptions options, Consumer<Event> sink, LongConsumer progress) {
        this.options = options;
        this.sink = sink;
        this.progress = progress;
        this.runNames = new RunNames(options);
    }

    InputReport read(List<Source> sources) {
        try (Archives archives = new Archives()) {
            List<Source> parts = Recordings.chunksInOrder(archives.unpack(sources, findings::cutShort));
            if (parts.size() > 1) {
                logNames = PathNames.of(parts.stream().map(Reading::pathOf).toList());
            }
            Rotation rotation = survey(parts);
            while (!rotation.isEmpty()) {
                readChain(rotation);
            }
            recordings.finish();
            advance(archives.overheadBytes());
        }
        judgeUnreadParts();
        return new InputReport(findings.lines(), findings.unrecognisedLines(), findings.notes());
    }

    private Rotation survey(List<Source> parts) {
        Map<Source, Beginning> beginnings = new LinkedHashMap<>();
        parts.forEach(part -> beginnings.put(part, parts.size() == 1 ? Beginning.UNKNOWN : Beginning.of(part)));
        Rotation rotation = new Rotation();
        beginnings.forEach((part, beginning) -> {
            boolean stub = !part.isPipe()
                    && beginning.isShort()
                    && beginnings.entrySet().stream()
                            .anyMatch(other ->
                                    beginning.mayBeStubOf(other.getValue()) && Overlaps.isStub(part, other.getKey()));
            if (stub) {
                advance(part.diskBytes());
            } else {
                rotation.add(part, beginning);
                overlaps.watch(part, beginning.landmarks());
            }
        });
        return rotation;
    }

    /** Reads the earliest part, and every part that carries on from it. */
    private void readChain(Rotation rotation) {
        Source part = rotation.takeEarliest();
        Trail trail = new Trail(contextOf(part).sink());
        LogContext context = contextOf(part).withSink(trail);
        TextLog log = new TextLog(context);
        List<Source> read = new ArrayList<>();
        Copy copy = null;
        while (part != null) {
            overlaps.forget(part);
            long unrecognised = findings.unrecognisedLines();
            String problem = readPart(part, log.keeping(filterFor(part, copy, trail)));
            if (findings.unrecognisedLines() > unrecognised) {
                notUnderstood.putIfAbsent(part, "has lines that look like GC output, and none was understood");
            }
            if (problem == null || copy != null) {
                read.add(part);
            } else {
                withoutGcLines.put(part, notUnderstood.getOrDefault(part, problem));
            }
            copy = takeLongerCopy(part, rotation);
            part = copy != null ? copy.source() : rotation.takeSuccessor(part, log.lastPosition(), trail, context);
        }
        log.finish();
        for (Source source : read) {
            if (trail.hasFigures() || !notUnderstood.containsKey(source)) {
                familiesRead.add(source.family());
            } else {
                withoutGcLines.put(source, notUnderstood.get(source));
            }
        }
    }

    /** Passes over what a copy repeats. Until the log has given a figure, it also looks for lines that would say why. */
    private Predicate<Line> filterFor(Source part, @Nullable Copy copy, Trail trail) {
        Predicate<Line> unread = line -> {
            if (!trail.hasFigures()) {
                lookForForeignText(part, line);
            }
            return overlaps.see(line);
        };
        return copy == null ? unread : copy.newLines().and(unread);
    }

    private void lookForForeignText(Source part, Line line) {
        String problem = ForeignLines.problemOf(line);
        if (problem != null) {
            notUnderstood.putIfAbsent(part, problem);
        }
    }

    /** Drops the parts that hold nothing new, and returns one that goes on from inside what was read. */
    private @Nullable Copy takeLongerCopy(Source previous, Rotation rotation) {
        for (Copy copy = overlaps.takeCopy(previous); copy != null; copy = overlaps.takeCopy(previous)) {
            rotation.takeCopy(copy.source(), previous);
            if (familiesCopied.add(copy.source().family())) {
                findings.note(copy.source().name() + " overlaps " + previous.name() + ". What they share counts once.");
            }
            familiesRead.add(copy.source().family());
            if (copy.goesOn()) {
                return copy;
            }
            advance(copy.source().diskBytes());
        }
        return null;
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
        // A file with GC text explains a failure better than a README beside it.
        List<Map.Entry<Source, String>> parts = new ArrayList<>(withoutGcLines.entrySet());
        parts.sort(Comparator.comparing(unread -> !notUnderstood.containsKey(unread.getKey())));
        for (Map.Entry<Source, String> unread : parts) {
            Source part = unread.getKey();
            String message = part.name() + " " + unread.getValue();
            boolean rotated = familiesRead.contains(part.family());
            if (familiesRead.isEmpty() || (part.isNamedByUser() && !rotated)) {
                throw new BadInputException(message);
            }
            if (!rotated || notUnderstood.containsKey(part)) {
                skipped.add(message + ". It was skipped.");
            } else if (part.diskBytes() > 0) {
                skipped.add(part.name() + " holds no GC line. It was skipped.");
            }
        }
        skipped.forEach(findings::note);
    }

    private LogContext contextOf(Source part) {
        String name = logNames.getOrDefault(pathOf(part), part.stem());
        String amongOthers = logNames.size() > 1 ? name : null;
        return new LogContext(
                part.name(), name, options, event -> sink.accept(runNames.name(event, amongOthers)), findings);
    }

    private static List<String> pathOf(Source part) {
        return PathNames.path(part.folder(), part.stem());
    }

    private void advance(long bytes) {
        diskBytesRead += bytes;
        progress.accept(diskBytesRead);
    }
}
