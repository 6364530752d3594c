package io.heapflux.pipeline.job;

import org.jspecify.annotations.Nullable;

/** A failure that trying again cannot mend. The message is written for the operator. */
public final class JobException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    JobException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
