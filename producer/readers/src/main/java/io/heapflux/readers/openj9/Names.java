package io.heapflux.readers.openj9;

import io.heapflux.readers.text.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a constant by its name in a line. Most names in a log are of no interest, and cost one array access. */
final class Names<T> {
    private static final int SLOTS = 1024;

    private record Entry<T>(String name, T value) {}

    private final List<List<Entry<T>>> slots = new ArrayList<>();

    Names(T[] values, Function<T, String> nameOf) {
        for (int i = 0; i < SLOTS; i++) {
            slots.add(new ArrayList<>(0));
        }
        for (T value : values) {
            String name = nameOf.apply(value);
            slots.get(slot(name.charAt(0), name.length())).add(new Entry<>(name, value));
        }
    }

    @Nullable
    T find(Line line, int from, int to) {
        List<Entry<T>> candidates = slots.get(slot(line.at(from), to - from));
        for (int i = 0; i < candidates.size(); i++) {
            Entry<T> entry = candidates.get(i);
            if (entry.name().length() == to - from && line.has(from, entry.name())) {
                return entry.value();
            }
        }
        return null;
    }

    private static int slot(int first, int length) {
        return (first * 32 + length) & (SLOTS - 1);
    }
}
