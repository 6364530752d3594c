package io.heapflux.schemas.wire;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.BadInputException;

/**
 * Reads Avro's binary encoding in place, checking each field against {@link EventLimits}. Unlike Avro's decoder it
 * knows its position, so text is compared where it lies and never copied.
 */
final class FieldCursor {
    private static final int MAX_INT_BYTES = 5;
    private static final int MAX_LONG_BYTES = 10;

    private byte[] bytes = {};
    private int position;
    private int limit;

    void reset(byte[] value, int start, int end) {
        bytes = value;
        position = start;
        limit = end;
    }

    int position() {
        return position;
    }

    long anyLong() {
        long zigzag = 0;
        int at = position;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            if (at >= limit) {
                throw cutShort();
            }
            byte part = bytes[at++];
            zigzag |= (part & 0x7FL) << shift;
            if (part >= 0) {
                position = at;
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw new BadInputException("a number is longer than ten bytes");
    }

    private byte nextByte() {
        if (position >= limit) {
            throw cutShort();
        }
        return bytes[position++];
    }

    /** Reads a number from 0 to {@code max}, which is most often one byte. */
    int small(int max, String what) {
        int part = nextByte();
        if ((part & 0x81) == 0 && part / 2 <= max) {
            return part / 2;
        }
        int start = --position;
        long value = anyLong();
        // Avro's own decoder refuses this, and it must be able to read whatever is admitted.
        if (position - start > MAX_INT_BYTES) {
            throw new BadInputException(what + " is longer than five bytes");
        }
        return (int) within(value, 0, max, what);
    }

    /** Reads the branch of an optional field, whose first is always null. */
    boolean present() {
        byte branch = nextByte();
        if ((branch & ~2) != 0) {
            throw new BadInputException("an optional field has no such branch");
        }
        return branch != 0;
    }

    boolean flag() {
        return nextByte() == 1;
    }

    <E> E symbol(E[] symbols) {
        return symbols[small(symbols.length - 1, "an enum symbol")];
    }

    long duration() {
        return within(anyLong(), 0, EventLimits.MAX_DURATION_NS, "a duration in ns");
    }

    long optionalDuration() {
        return present() ? duration() : UNKNOWN;
    }

    long amount() {
        return within(anyLong(), 0, EventLimits.MAX_BYTES, "a size or count");
    }

    long optionalAmount() {
        return present() ? amount() : UNKNOWN;
    }

    /** Reads a difference of sizes, which can be negative. */
    long optionalChange() {
        return present() ? within(anyLong(), -EventLimits.MAX_BYTES, EventLimits.MAX_BYTES, "a size") : UNKNOWN;
    }

    /** Passes over a number that no statistic uses. */
    void skipLong() {
        for (int at = position, end = Math.min(limit, at + MAX_LONG_BYTES); at < end; at++) {
            if (bytes[at] >= 0) {
                position = at + 1;
                return;
            }
        }
        // It is malformed, and reading it says how.
        anyLong();
    }

    void skipOptionalLong() {
        if (present()) {
            skipLong();
        }
    }

    /** Returns how many items the next block of an array or map has, after {@code seen} in the blocks before it. */
    int block(int seen, int maxItems) {
        long count = anyLong();
        if (count < 0) {
            // The block's size in bytes follows.
            anyLong();
            count = -count;
        }
        return (int) within(seen + count, seen, maxItems, "an array length") - seen;
    }

    /** Passes over a text, and returns its length. It ends at the new position. */
    int skipText() {
        int length = small(Integer.MAX_VALUE, "a text length");
        if (length > EventLimits.MAX_TEXT_BYTES) {
            int counted =
                    length > limit - position ? length : EventLimits.countedBytes(bytes, position, position + length);
            within(counted, 0, EventLimits.MAX_TEXT_BYTES, "a text length");
        }
        if (length > limit - position) {
            throw cutShort();
        }
        position += length;
        return length;
    }

    void skipOptionalText() {
        if (present()) {
            skipText();
        }
    }

    static long within(long value, long min, long max, String what) {
        if (value < min || value > max) {
            throw outside(value, min, max, what);
        }
        return value;
    }

    private static BadInputException outside(long value, long min, long max, String what) {
        return new BadInputException(what + " is " + value + ", outside " + min + " to " + max);
    }

    private static BadInputException cutShort() {
        return new BadInputException("the Event is cut short");
    }
}
