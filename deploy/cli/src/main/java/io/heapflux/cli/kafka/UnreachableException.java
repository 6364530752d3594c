package io.heapflux.cli.kafka;

import java.io.IOException;

/** No broker answered, or the schema registry did not. Unlike a refusal, that may pass. */
public final class UnreachableException extends IOException {
    private static final long serialVersionUID = 1L;

    UnreachableException(String message) {
        super(message);
    }
}
