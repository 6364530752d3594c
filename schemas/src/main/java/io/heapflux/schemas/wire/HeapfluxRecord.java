package io.heapflux.schemas.wire;

import java.io.IOException;
import org.apache.avro.io.Encoder;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;

/** The base of every generated record. */
public abstract class HeapfluxRecord extends SpecificRecordBase {
    static {
        // Avro decodes only into classes that it was told to trust. Loading any record tells it, so users need not.
        ClassSecurityValidator.setGlobal(ClassSecurityValidator.composite(
                ClassSecurityValidator.getGlobal(), type -> type.getName().startsWith("io.heapflux.schemas.")));
    }

    /** Writes this record with the generated code, which is several times as fast as a reflective writer. */
    @Override
    public abstract void customEncode(Encoder out) throws IOException;
}
