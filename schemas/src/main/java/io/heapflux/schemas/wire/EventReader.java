package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.jspecify.annotations.Nullable;

/** Reads events of any compatible schema version, and refuses those past {@link EventLimits}. Not thread-safe. */
public final class EventReader implements DatumReader<Event> {
    private static final long OWN_FINGERPRINT = Fingerprint.of(Event.getClassSchema());

    private final EventWalk walk = new EventWalk();
    private final RecordEncoder encoder = new RecordEncoder();
    private @Nullable DatumReader<Event> otherVersion;

    public EventReader(Schema writer) {
        setSchema(writer);
    }

    @Override
    public void setSchema(Schema writer) {
        otherVersion = null;
        if (Fingerprint.of(writer) != OWN_FINGERPRINT) {
            var check = SchemaCompatibility.checkReaderWriterCompatibility(Event.getClassSchema(), writer);
            if (check.getType() != SchemaCompatibilityType.COMPATIBLE) {
                throw new BadInputException("its schema, " + writer.getFullName() + ", is not that of heapflux events");
            }
            otherVersion = new SpecificDatumReader<>(writer, Event.getClassSchema());
        }
    }

    @Override
    public Event read(@Nullable Event reuse, Decoder in) throws IOException {
        if (otherVersion == null) {
            return walk.event(in);
        }
        // Walking the resolved event again keeps the limits in one place.
        byte[] resolved = encoder.encode(otherVersion.read(null, in));
        int start = SingleObjectHeader.BYTES;
        return walk.event(DecoderFactory.get().binaryDecoder(resolved, start, resolved.length - start, null));
    }
}
