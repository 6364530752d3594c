package io.heapflux.pipeline.stats;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** A queue of longs in Avro's variable-length form, where a small one takes one byte. Its bytes are its checkpoint. */
final class LongQueue {
    private static final int MAX_BYTES_PER_LONG = 10;

    private byte[] bytes;
    private int head;
    private int tail;
    private int cursor;

    LongQueue() {
        bytes = new byte[0];
    }

    LongQueue(ByteBuffer state) {
        bytes = new byte[state.remaining()];
        state.duplicate().get(bytes);
        tail = bytes.length;
    }

    void add(long value) {
        if (bytes.length - tail < MAX_BYTES_PER_LONG) {
            int used = tail - head;
            bytes = Arrays.copyOfRange(bytes, head, tail + used / 4 + 4 * MAX_BYTES_PER_LONG);
            head = 0;
            tail = used;
        }
        tail += BinaryData.encodeLong(value, bytes, tail);
    }

    /** Starts reading at the oldest value. Adding ends a reading. */
    void rewind() {
        cursor = head;
    }

    boolean hasNext() {
        return cursor < tail;
    }

    long next() {
        long zigzag = 0;
        byte part;
        int shift = 0;
        do {
            part = bytes[cursor++];
            zigzag |= (part & 0x7FL) << shift;
            shift += 7;
        } while (part < 0);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** Removes the values read since {@link #rewind()}. */
    void removeRead() {
        head = cursor;
    }

    ByteBuffer toState() {
        return ByteBuffer.wrap(Arrays.copyOfRange(bytes, head, tail));
    }
}
