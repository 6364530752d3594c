package io.heapflux.readers.text;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what pieces of lines were turned into. A log repeats a few dozen names, so few strings are ever made. */
public final class TextCache<T> {
    private static final int SLOT_BITS = 9;
    private static final int SLOTS = 1 << SLOT_BITS;
    private static final long SCRAMBLER = 0x9e3779b97f4a7c15L;
    private static final int PROBES = 4;

    /** Names go into events, so a damaged line must not make a long one. */
    private static final int MAX_TEXT_BYTES = 256;

    private static final class Entry<T> {
        final byte[] text;
        final int length;
        final T value;

        Entry(byte[] text, T value) {
            this.text = Words.padded(text);
            this.length = text.length;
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
        int length = end - from;
        int hash = hash(line.bytes, from, length);
        int slot = 0;
        for (int probe = 0; probe < PROBES; probe++) {
            slot = (hash + probe) & (SLOTS - 1);
            Entry<T> entry = entries[slot];
            if (entry == null) {
                break;
            }
            if (entry.length == length && Words.match(line.bytes, from, entry.text, length)) {
                return entry.value;
            }
        }
        T value = parser.apply(line.text(from, end));
        entries[slot] = new Entry<>(Arrays.copyOfRange(line.bytes, from, end), value);
        return value;
    }

    /** Names that differ do so at one of their ends, as a rule. */
    private static int hash(byte[] bytes, int from, int length) {
        long head = Words.at(bytes, from) & Words.mask(length);
        long tail = length > Words.BYTES ? Words.at(bytes, from + length - Words.BYTES) : 0;
        return (int) (((head * 31 + tail + length) * SCRAMBLER) >>> (Long.SIZE - SLOT_BITS));
    }
}
