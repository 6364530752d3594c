package io.heapflux.cli;

import io.heapflux.cli.io.EventFile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that writes an event log. */
final class OutOptions {
    @Option(names = "--out", paramLabel = "FILE.avro", description = "Write the events to this new event log.")
    private @Nullable Path file;

    @Option(names = "--force", description = "Let --out replace a file, once the new one is complete.")
    private boolean force;

    boolean isGiven() {
        return file != null;
    }

    @Nullable
    EventFile openIfGiven() throws IOException {
        return file == null ? null : new EventFile(file, force);
    }
}
