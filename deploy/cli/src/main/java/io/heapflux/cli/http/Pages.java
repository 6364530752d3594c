package io.heapflux.cli.http;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is served beside the probes and the metrics. It is called off the event loop, and may block. */
public interface Pages {
    record Page(int status, String contentType, ByteBuffer body) {}

    /** Returns null for a path that it does not know. */
    @Nullable
    Page get(String path, Map<String, List<String>> query);
}
