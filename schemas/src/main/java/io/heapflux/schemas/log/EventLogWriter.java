package io.heapflux.schemas.log;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.wire.RecordEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Writes an event log: a deflated Avro container file. Not thread-safe. */
public final class EventLogWriter implements Closeable {
    /** Avro's file writer would encode through a stream, a byte at a time. */
    private final RecordEncoder encoder = new RecordEncoder();

    private final DataFileWriter<Event> file = new DataFileWriter<>(new GenericDatumWriter<>());

    /** Takes over the stream and writes the header. */
    public EventLogWriter(OutputStream out) throws IOException {
        file.setCodec(CodecFactory.deflateCodec(1)).create(Event.getClassSchema(), out);
    }

    public void append(Event event) throws IOException {
        file.appendEncoded(encoder.encodeUnframed(event));
    }

    /** Ends the current block, so that a reader sees every event so far. */
    public void flush() throws IOException {
        file.flush();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
