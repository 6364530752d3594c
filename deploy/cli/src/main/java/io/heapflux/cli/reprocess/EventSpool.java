package io.heapflux.cli.reprocess;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Any number of queues of events in one temporary file, which is made on first use. Each is a linked list in it. */
final class EventSpool implements Closeable {
    /** An entry begins with the position of its queue's next entry, its event's sequence number and its length. */
    private static final int HEADER_BYTES = 2 * Long.BYTES + Integer.BYTES;

    private final RecordEncoder encoder = new RecordEncoder();
    private final DatumReader<Event> reader = new SpecificDatumReader<>(Event.class);
    private @Nullable FileChannel file;
    private long end;

    final class Queue {
        private long size;
        private long first;
        private long last;
        private long firstSequence;

        boolean isEmpty() {
            return size == 0;
        }

        long firstSequence() {
            return firstSequence;
        }

        void add(Event event) throws IOException {
            ByteBuffer value = encoder.encodeUnframed(event);
            ByteBuffer entry = ByteBuffer.allocate(HEADER_BYTES + value.remaining());
            entry.putLong(0)
                    .putLong(event.getSequence())
                    .putInt(value.remaining())
                    .put(value);
            write(entry, end);
            if (size++ == 0) {
                first = end;
                firstSequence = event.getSequence();
            } else {
                write(ByteBuffer.allocate(Long.BYTES).putLong(end), last);
            }
            last = end;
            end += entry.capacity();
        }

        Event remove() throws IOException {
            ByteBuffer header = read(first, HEADER_BYTES);
            byte[] value =
                    read(first + HEADER_BYTES, header.getInt(2 * Long.BYTES)).array();
            if (--size > 0) {
                first = header.getLong(0);
                firstSequence = read(first, HEADER_BYTES).getLong(Long.BYTES);
            }
            return reader.read(null, DecoderFactory.get().binaryDecoder(value, null));
        }
    }

    Queue newQueue() {
        return new Queue();
    }

    private void write(ByteBuffer filled, long position) throws IOException {
        try {
            if (file == null) {
                file = FileChannel.open(Files.createTempFile("heapflux-events-", null), READ, WRITE, DELETE_ON_CLOSE);
            }
            for (filled.flip(); filled.hasRemaining(); ) {
                file.write(filled, position + filled.position());
            }
        } catch (IOException e) {
            throw new IOException(
                    "cannot put events in order in " + System.getProperty("java.io.tmpdir") + " (" + e.getMessage()
                            + "). Name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                    e);
        }
    }

    private ByteBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        IOUtils.readFully(requireNonNull(file).position(position), bytes);
        return bytes;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
