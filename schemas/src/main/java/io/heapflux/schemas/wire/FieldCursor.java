package io.heapflux.schemas.wire;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.BadInputException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads Avro's binary encoding in place, checking each field against {@link EventLimits}. Unlike Avro's decoder it
 * knows its position, so text is compared where it lies and never copied.
 */
final class FieldCursor {
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final long CONTINUATION_BITS = 0x8080808080808080L;

    private byte[] bytes = {};
    private int position;

    void reset(byte[] value, int start) {
        bytes = value;
        position = start;
    }

    int position() {
        return position;
    }

    boolean isAtEnd() {
        return position == bytes.length;
    }

    /** Reads up to eight bytes without a branch on each, since the lengths of sizes and times cannot be predicted. */
    long anyLong() {
        if (bytes.length - position < Long.BYTES) {
            return longByteByByte();
        }
        long word = (long) WORDS.get(bytes, position);
        long lastBytes = ~word & CONTINUATION_BITS;
        if (lastBytes == 0) {
            return longByteByByte();
        }
        position += (Long.numberOfTrailingZeros(lastBytes) + 1) / Byte.SIZE;
        long groups = word & (lastBytes ^ (lastBytes - 1)) & ~CONTINUATION_BITS;
        groups = (groups & 0x007F007F007F007FL) | ((groups & 0x7F007F007F007F00L) >>> 1);
        groups = (groups & 0x00003FFF00003FFFL) | ((groups & 0x3FFF00003FFF0000L) >>> 2);
        return unzigzag((groups & 0x0FFFFFFFL) | ((groups & 0x0FFFFFFF00000000L) >>> 4));
    }

    private long longByteByByte() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte part = nextByte();
            zigzag |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return unzigzag(zigzag);
            }
        }
        throw new BadInputException("a number is longer than ten bytes");
    }

    private static long unzigzag(long zigzag) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private byte nextByte() {
        if (position >= bytes.length) {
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
        position--;
        return (int) within(anyLong(), 0, max, what);
    }

    /** Reads the branch of an optional field, whose first is always null. */
    boolean present() {
        return small(1, "a union branch") == 1;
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

    long optionalLong() {
        return present() ? anyLong() : UNKNOWN;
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
        int length = small(EventLimits.MAX_TEXT_BYTES, "a text length");
        if (length > bytes.length - position) {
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
