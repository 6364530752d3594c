package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import org.apache.avro.Schema;

/** Finds the writer schemas that Confluent framing names. */
public interface SchemaIds {
    /** For a reader without a registry. */
    SchemaIds NONE = id -> {
        throw new BadInputException("in Confluent framing, which needs --schema-registry URL");
    };

    /**
     * Throws {@link BadInputException} if there is no Avro schema with this id, and {@link RegistryException} if that
     * cannot be told now.
     */
    Schema schemaOf(int id);
}
