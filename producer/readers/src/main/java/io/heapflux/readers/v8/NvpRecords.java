package io.heapflux.readers.v8;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code --trace-gc-nvp}: {@code pause=0.8 mutator=20.2 gc=s}, which newer versions write as flat JSON. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every figure.
final class NvpRecords {
    private static final String JSON = "GC: {";
    private static final int MAX_PHASES = 32;

    private enum Field {
        USED_BEFORE,
        USED_AFTER,
        COMMITTED_BEFORE,
        COMMITTED_AFTER,
        COPIED,
        PROMOTED,
        ALLOCATED,
        PAUSE,
        TYPE,
        REDUCE,
        REASON,
        PHASE,
        UNUSED
    }

    private record Key(String name, Field field) {}

    private final Numbers numbers = new Numbers();
    private final TextCache<Key> keys = new TextCache<>(name -> new Key(name, fieldOf(name)));
    private final TextCache<String> names = new TextCache<>(NvpRecords::nameOf);
    private final Causes causes = new Causes();
    private final long[] values = new long[Field.values().length];
    private List<Phase> phases = new ArrayList<>();
    private @Nullable String name;
    private @Nullable String cause;

    static boolean beginsAt(Line line, int index) {
        return line.has(index, "pause=") || line.has(index, JSON + "\"pause\":");
    }

    /** Returns null for a record without its pause or type, or one whose figures may have been cut off. */
    @Nullable
    GcCollection read(Line line, int from, int to) {
        Arrays.fill(values, BAD);
        phases = new ArrayList<>();
        name = null;
        cause = null;
        boolean json = line.has(from, JSON);
        boolean whole = json ? readJson(line, from + JSON.length(), to) : readPairs(line, from, to);
        if (name == null || !Trace.isDuration(value(Field.PAUSE)) || !(whole || line.isTerminated())) {
            return null;
        }
        GcCollection gc =
                Trace.collection(value(Field.REDUCE) == 1 ? name + " (reduce)" : name, value(Field.PAUSE), phases);
        gc.setCause(cause);
        if (value(Field.USED_BEFORE) != BAD && value(Field.USED_AFTER) != BAD) {
            Trace.setHeap(
                    gc,
                    new Usage(
                            value(Field.USED_BEFORE),
                            value(Field.USED_AFTER),
                            known(Field.COMMITTED_BEFORE),
                            known(Field.COMMITTED_AFTER)));
        }
        if (value(Field.COPIED) != BAD) {
            Trace.setGenerations(gc, value(Field.COPIED), value(Field.PROMOTED));
        }
        return gc;
    }

    /** Returns how much the collection before the one just read left in use, or {@code BAD}. */
    long previousUsedBytes() {
        boolean known = value(Field.ALLOCATED) != BAD && value(Field.USED_BEFORE) >= value(Field.ALLOCATED);
        return known ? value(Field.USED_BEFORE) - value(Field.ALLOCATED) : BAD;
    }

    /** Returns whether it came past the survivors, which are the last figures that are used. */
    private boolean readPairs(Line line, int from, int to) {
        for (int index = from; index < to; ) {
            int equals = line.indexOf('=', index);
            int end = equals < 0 ? -1 : line.indexOf(' ', equals);
            if (equals < 0 || (end < 0 && !line.isTerminated())) {
                return false;
            }
            end = end < 0 ? to : end;
            take(keys.get(line, index, equals), line, equals + 1, end);
            if (value(Field.COPIED) != BAD && value(Field.PROMOTED) != BAD) {
                return true;
            }
            index = end + 1;
        }
        return false;
    }

    /** Returns whether it came to the closing brace. */
    private boolean readJson(Line line, int from, int to) {
        for (int index = from; line.at(index) == '"'; ) {
            int keyEnd = line.indexOf('"', index + 1);
            if (keyEnd < 0) {
                return false;
            }
            boolean quoted = line.at(keyEnd + 2) == '"';
            int start = keyEnd + (quoted ? 3 : 2);
            int end = quoted ? line.indexOf('"', start) : start;
            while (!quoted && end < to && line.at(end) != ',' && line.at(end) != '}') {
                end++;
            }
            if (end < 0 || end >= to) {
                return false;
            }
            take(keys.get(line, index + 1, keyEnd), line, start, end);
            index = end + (quoted ? 2 : 1);
            if (line.at(index - 1) == '}') {
                return true;
            }
        }
        return false;
    }

    private void take(Key key, Line line, int from, int to) {
        int slot = key.field().ordinal();
        switch (key.field()) {
            case UNUSED -> {}
            case TYPE -> name = to > from ? names.get(line, from, to) : null;
            case REASON -> cause = causes.read(line, from, to, true);
            case REDUCE -> values[slot] = line.at(from) == '1' || line.at(from) == 't' ? 1 : 0;
            case PAUSE, PHASE -> {
                long nanos = numbers.millionths(line, from);
                values[slot] = numbers.next() == to && Trace.isDuration(nanos) ? nanos : BAD;
                if (key.field() == Field.PHASE && values[slot] > 0 && phases.size() < MAX_PHASES) {
                    phases.add(new Phase(key.name(), nanos));
                }
            }
            default -> {
                long bytes = numbers.integer(line, from);
                values[slot] = numbers.next() == to && Trace.isSize(bytes) ? bytes : BAD;
            }
        }
    }

    private long value(Field field) {
        return values[field.ordinal()];
    }

    private @Nullable Long known(Field field) {
        return value(field) == BAD ? null : value(field);
    }

    private static Field fieldOf(String key) {
        return switch (key) {
            case "pause" -> Field.PAUSE;
            case "gc" -> Field.TYPE;
            case "reduce_memory" -> Field.REDUCE;
            case "reason" -> Field.REASON;
            case "total_size_before", "start_object_size" -> Field.USED_BEFORE;
            case "total_size_after", "end_object_size" -> Field.USED_AFTER;
            case "start_memory_size" -> Field.COMMITTED_BEFORE;
            case "end_memory_size" -> Field.COMMITTED_AFTER;
            case "semi_space_copied", "new_space_survived" -> Field.COPIED;
            case "allocated" -> Field.ALLOCATED;
            case "promoted" -> Field.PROMOTED;
            case "time_to_safepoint",
                    "heap.external.prologue",
                    "heap.external.epilogue",
                    "scavenge",
                    "scavenge.roots",
                    "scavenge.parallel",
                    "scavenge.weak",
                    "mark",
                    "clear",
                    "evacuate",
                    "sweep",
                    "finish",
                    Trace.INCREMENTAL -> Field.PHASE;
            default -> Field.UNUSED;
        };
    }

    /** Returns the name that {@code --trace-gc} uses. */
    private static String nameOf(String type) {
        return switch (type) {
            case "s" -> "Scavenge";
            case "ms" -> "Mark-sweep";
            case "mc" -> "Mark-Compact";
            case "mmc" -> "Minor Mark-Compact";
            case "mms" -> "Minor Mark-Sweep";
            default -> type;
        };
    }
}
