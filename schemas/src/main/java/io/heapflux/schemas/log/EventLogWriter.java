package io.heapflux.schemas.log;

import io.heapflux.schemas.events.Event;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;

/** Writes an event log: a deflated Avro container file. Not thread-safe. */
public final class EventLogWriter implements Closeable {
    private final DataFileWriter<Event> file = new DataFileWriter<>(new DatumWriter<>() {
        @Override
        public void setSchema(Schema schema) {}

        @Override
        public void write(Event event, Encoder out) throws IOException {
            event.customEncode(out);
        }
    });

    /** Takes over the stream and writes the header. */
    public EventLogWriter(OutputStream out) throws IOException {
        file.setCodec(CodecFactory.deflateCodec(1)).create(Event.getClassSchema(), out);
    }

    public void append(Event event) throws IOException {
        file.append(event);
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
