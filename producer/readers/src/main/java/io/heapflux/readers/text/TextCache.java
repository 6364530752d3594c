package io.heapflux.readers.text;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what pieces of lines were turned into. A log repeats a few dozen names, so few strings are ever made. */
public final class TextCache<T> {
    private static final int SLOTS = 512;
    private static final int PROBES = 4;

    /** Names go into events, so a damaged line must not make a long one. */
    private static final int MAX_TEXT_BYTES = 256;

    private static final class Entry<T> {
        final byte[] text;
        final T value;

        Entry(byte[] text, T value) {
            this.text = text;
            this.value = value;
        }
    }

    private final Function<String, T> parser;

    @SuppressWarnings("unchecked") // The array holds only entries that this instance made.
    private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[SLOTS];

    public TextCache(Function<String, T> parser) {
        this.parser = parser;
    }

    public T get(Line line, int from, int to) {
        int end = Math.min(to, from + MAX_TEXT_BYTES);
        int hash = end - from;
        for (int i = from; i < end; i += 3) {
            hash = 31 * hash + line.bytes[i];
        }
        int slot = 0;
        for (int probe = 0; probe < PROBES; probe++) {
            slot = (hash + probe) & (SLOTS - 1);
            Entry<T> entry = entries[slot];
            if (entry == null) {
                break;
            }
            if (Arrays.equals(entry.text, 0, entry.text.length, line.bytes, from, end)) {
                return entry.value;
            }
        }
        T value = parser.apply(line.text(from, end));
        entries[slot] = new Entry<>(Arrays.copyOfRange(line.bytes, from, end), value);
        return value;
    }
}
