package io.heapflux.readers.text;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Finds which of some fixed texts stands at a place in a line. Most places cost one array access. */
public final class Keywords<T> {
    private static final class Entry<T> {
        final byte[] text;
        final int length;
        final long head;
        final long headMask;
        final T value;

        /** The next longest with the same initial. */
        @Nullable
        Entry<T> next;

        Entry(String keyword, T value) {
            this.text = Words.padded(keyword.getBytes(StandardCharsets.US_ASCII));
            this.length = keyword.length();
            this.head = Words.at(text, 0);
            this.headMask = Words.mask(length);
            this.value = value;
        }
    }

    @SuppressWarnings("unchecked") // The array holds only entries that this instance made.
    private final @Nullable Entry<T>[] byInitial = (Entry<T>[]) new Entry<?>[256];

    /** Returns keywords that stand for themselves. */
    public static Keywords<String> of(String... texts) {
        Keywords<String> keywords = new Keywords<>();
        for (String text : texts) {
            keywords.add(text, text);
        }
        return keywords;
    }

    /** Adds a text in ASCII that is not empty. Tables are shared, so fill one before it is used. */
    public void add(String keyword, T value) {
        Entry<T> added = new Entry<>(keyword, value);
        Entry<T> longer = null;
        added.next = byInitial[keyword.charAt(0)];
        while (added.next != null && added.next.length >= added.length) {
            longer = added.next;
            added.next = longer.next;
        }
        if (longer == null) {
            byInitial[keyword.charAt(0)] = added;
        } else {
            longer.next = added;
        }
    }

    public boolean standAt(Line line, int index) {
        return at(line, index) != null;
    }

    /** Returns the value of the longest keyword that stands at an index. */
    public @Nullable T at(Line line, int index) {
        Entry<T> entry = byInitial[line.at(index) & 0xff];
        long head = entry == null ? 0 : Words.at(line.bytes, index);
        for (; entry != null; entry = entry.next) {
            if ((head & entry.headMask) == entry.head
                    && index + entry.length <= line.end
                    && (entry.length <= Words.BYTES || Words.match(line.bytes, index, entry.text, entry.length))) {
                return entry.value;
            }
        }
        return null;
    }
}
