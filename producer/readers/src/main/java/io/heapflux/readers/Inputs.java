package io.heapflux.readers;

import io.heapflux.readers.source.Source;
import io.heapflux.readers.source.Sources;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.InputStream;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** GC logs and event logs to be read together. Each format is recognised by its content. */
public final class Inputs {
    private final List<Source> sources;

    private Inputs(List<Source> sources) {
        this.sources = sources;
    }

    /**
     * Checks the names of files, folders and pipes, without reading any. The name {@code -} stands for {@code stdin}.
     *
     * @throws BadInputException if one is missing or unreadable
     */
    public static Inputs open(List<String> names, InputStream stdin) {
        return new Inputs(Sources.named(names, stdin));
    }

    /** Returns the bytes on disk, or nothing if one of the inputs is a pipe. */
    public OptionalLong totalBytes() {
        long total = 0;
        for (Source source : sources) {
            if (source.isPipe()) {
                return OptionalLong.empty();
            }
            total += source.diskBytes();
        }
        return OptionalLong.of(total);
    }

    /**
     * Hands every event to the sink on the calling thread, each run's in order. The sink may keep them.
     *
     * @throws BadInputException if an input is empty, corrupt or in a format that is not read
     */
    public InputReport read(ReadOptions options, Consumer<Event> sink, LongConsumer onDiskBytesReadSoFar) {
        return new Reading(options, sink, onDiskBytesReadSoFar).read(sources);
    }
}
