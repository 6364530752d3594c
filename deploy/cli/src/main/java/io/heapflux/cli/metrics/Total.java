package io.heapflux.cli.metrics;

import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunWindow;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The counters that are sums over windows. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum Total {
    COLLECTIONS("gc_collections", "Collections of any kind.", RunWindow::getCollections),
    FULL_COLLECTIONS(
            "gc_full_collections",
            "Collections that stopped the world for the whole heap.",
            RunWindow::getFullCollections),
    BLOCKING_COLLECTIONS(
            "gc_blocking_collections",
            "Collections that an application thread ran or waited for.",
            RunWindow::getBlockingCollections),
    BLOCKING_TIME(
            "gc_blocking_seconds",
            "The whole duration of blocking collections.",
            window -> seconds(window.getBlockingTimeMs())),
    CONCURRENT_TIME(
            "gc_concurrent_seconds",
            "Time that collections ran beside the application.",
            window -> seconds(window.getConcurrentTimeMs())),
    STALLS("gc_stalls", "Waits of one thread for memory or for a collection.", window -> count(window.getStalls())),
    STALL_TIME("gc_stall_seconds", "Thread time spent in stalls.", window -> time(window.getStalls())),
    RELOCATION_STALL_TIME(
            "gc_relocation_stall_seconds",
            "Thread time spent waiting for objects to be relocated.",
            window -> time(window.getRelocationStalls())),
    LONG_GCS("long_gcs", "Pauses and stalls above their threshold.", RunWindow::getLongGcs),
    ALLOCATED("allocated_bytes", "Bytes allocated.", RunWindow::getAllocatedBytes),
    PROMOTED(
            "promoted_bytes", "Bytes that young collections moved to the old generation.", RunWindow::getPromotedBytes);

    final String metric;
    final String help;
    private final Function<RunWindow, @Nullable Number> reading;

    Total(String metric, String help, Function<RunWindow, @Nullable Number> reading) {
        this.metric = metric;
        this.help = help;
        this.reading = reading;
    }

    @Nullable
    Number in(RunWindow window) {
        return reading.apply(window);
    }

    private static @Nullable Double seconds(@Nullable Double ms) {
        return ms == null ? null : ms / 1000;
    }

    private static @Nullable Long count(@Nullable Durations durations) {
        return durations == null ? null : durations.getCount();
    }

    private static @Nullable Double time(@Nullable Durations durations) {
        return durations == null ? null : durations.getTotalMs() / 1000;
    }
}
