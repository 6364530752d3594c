package io.heapflux.pipeline.report;

import io.heapflux.pipeline.stats.Results;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Gathers results as they come, and prints them at the end. */
public interface Report extends Closeable {
    /**
     * What reading the input found.
     *
     * @param notes sentences for the user, such as that a file was cut short
     */
    record Input(long lines, long unrecognisedLines, List<String> notes) {}

    void add(Results results);

    void write(Input input, OutputStream out) throws IOException;

    /** Returns sentences on what this form of report could not show of the input. */
    default List<String> notes() {
        return List.of();
    }

    @Override
    default void close() throws IOException {}
}
