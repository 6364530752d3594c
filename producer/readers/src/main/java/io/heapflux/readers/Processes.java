package io.heapflux.readers;

import io.heapflux.readers.hotspot.SharedFile;
import io.heapflux.readers.text.Author;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The processes that write to one log, told apart by their lines' wrappers and decorators. */
final class Processes {
    /** Beyond this, the one that has been silent longest makes room. */
    private static final int MAX_OPEN = 1024;

    private static final int MAX_REMEMBERED_RUNS = 10_000;

    /** A container, or a program on a host, in which processes follow each other or run side by side. */
    private static final class Place {
        @Nullable
        Writer latest;

        boolean sideBySide;
    }

    private static final class Writer {
        final ProcessOutput output;
        final Place place;
        boolean succeeded;
        long lastTurn;
        int lastPart;

        Writer(ProcessOutput output, Place place) {
            this.output = output;
            this.place = place;
        }
    }

    private final LogContext context;
    /** By author and JVM. */
    private final Map<Map.Entry<Author, String>, Writer> open = new LinkedHashMap<>();

    private final Map<String, Place> places = new HashMap<>();
    private final Map<Author, SharedFile> sharedFiles = new HashMap<>();
    private final Set<String> runIds = new HashSet<>();
    private @Nullable Writer first;
    private @Nullable Writer current;

    /** Takes all lines of the current author, unless their decorators may name others. */
    private @Nullable ProcessOutput usual;

    private Author author = Author.UNNAMED;
    private @Nullable SharedFile sharedFile;
    private String jvm = "";
    private long turns;
    private int part;

    Processes(LogContext context) {
        this.context = context;
    }

    void beginPart() {
        part++;
        usual = null;
        current = null;
    }

    /** Returns null until the line's process has written a GC line. */
    @SuppressWarnings("ReferenceEquality") // Names are cached, so most lines need no look-up.
    @Nullable
    ProcessOutput outputOf(Line line) {
        return line.author() == author && usual != null ? usual : lookUp(line);
    }

    @SuppressWarnings("ReferenceEquality") // As above.
    private @Nullable ProcessOutput lookUp(Line line) {
        if (line.author() != author) {
            author = line.author();
            sharedFile = sharedFiles.get(author);
            current = null;
        }
        String named = sharedFile == null ? "" : sharedFile.jvmOf(line);
        if (current == null || named != jvm) {
            jvm = named;
            current = find(line);
        }
        usual = current == null || sharedFile != null ? null : current.output;
        return current == null ? null : current.output;
    }

    boolean isEmpty() {
        return first == null;
    }

    Position firstPosition() {
        return first == null ? Position.UNKNOWN : first.output.firstPosition();
    }

    Position lastPosition() {
        Writer last = first == null || first.place.sideBySide ? first : first.place.latest;
        return last == null ? Position.UNKNOWN : last.output.lastPosition();
    }

    void settle() {
        open.values().forEach(process -> process.output.settle());
    }

    void finish() {
        open.values().forEach(Processes::finish);
    }

    private static void finish(Writer process) {
        process.output.finish(process.succeeded && !process.place.sideBySide);
    }

    private @Nullable Writer find(Line line) {
        Writer process = open.get(Map.entry(author, jvm));
        if (process == null && Dialects.of(line) == null) {
            return null;
        } else if (process == null) {
            if (sharedFile == null && author.pid().isEmpty() && SharedFile.namesJvm(line)) {
                sharedFile = new SharedFile();
                sharedFiles.put(author, sharedFile);
                jvm = sharedFile.jvmOf(line);
            }
            process = add();
        } else if (process.succeeded) {
            process.place.sideBySide = true;
            context.continuity().setMixed();
        }
        process.lastTurn = turns++;
        process.lastPart = part;
        return process;
    }

    private Writer add() {
        if (open.size() == MAX_OPEN) {
            closeQuietest();
        }
        Place place = places.computeIfAbsent(author.place(), unused -> new Place());
        if (places.size() > 1) {
            context.continuity().setMixed();
        }
        Writer before = place.latest;
        if (before != null) {
            before.succeeded = true;
            // A JVM that starts anew begins a new file, and then there is no need to wait for the old one's lines.
            if (before.lastPart != part && !place.sideBySide) {
                finish(before);
            }
        }
        // Only now is a lone number known to be a pid.
        Author named = before == null || jvm.isEmpty()
                ? author
                : new Author(author.place(), jvm, author.service(), author.instanceWith(jvm));
        Writer process = new Writer(new ProcessOutput(context, named, this::claimRunId), place);
        place.latest = process;
        first = first == null ? process : first;
        open.put(Map.entry(author, jvm), process);
        return process;
    }

    private void closeQuietest() {
        long oldest = open.values().stream()
                .mapToLong(process -> process.lastTurn)
                .min()
                .orElseThrow();
        for (Iterator<Map.Entry<Map.Entry<Author, String>, Writer>> all =
                        open.entrySet().iterator();
                all.hasNext(); ) {
            Map.Entry<Map.Entry<Author, String>, Writer> entry = all.next();
            Writer process = entry.getValue();
            if (process.lastTurn == oldest) {
                finish(process);
                if (process.equals(process.place.latest)) {
                    context.note(
                            "has more than " + MAX_OPEN + " processes, so one that was long silent may be two runs.");
                    places.remove(entry.getKey().getKey().place());
                    sharedFiles.remove(entry.getKey().getKey());
                }
                all.remove();
            }
        }
    }

    /** Replicas without dates can begin alike. */
    private String claimRunId(String wanted) {
        if (runIds.size() == MAX_REMEMBERED_RUNS) {
            runIds.clear();
        }
        String id = wanted;
        for (int repeat = 2; !runIds.add(id); repeat++) {
            id = wanted + "-" + repeat;
        }
        return id;
    }
}
