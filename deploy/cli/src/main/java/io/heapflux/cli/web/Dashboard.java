package io.heapflux.cli.web;

import io.heapflux.cli.http.Pages;
import io.heapflux.cli.http.Pages.Page;
import io.heapflux.cli.kafka.Connection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live view of the whole fleet. */
public final class Dashboard implements Pages, AutoCloseable {
    /** Begins to read. The topics exist. */
    public void start(Connection connection) {}

    @Override
    public @Nullable Page get(String path, Map<String, List<String>> query) {
        return null;
    }

    @Override
    public void close() {}
}
