package io.heapflux.cli.web;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.web.Json;
import io.heapflux.pipeline.web.Sink;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Reads for the dashboard, and only while it is asked: a request moves the scans that it needs on for a short time.
 * When Kafka fails, what was read stays. For one thread at a time.
 */
final class Feed implements AutoCloseable {
    private static final long SLICE_NANOS = Duration.ofMillis(250).toNanos();
    private static final long FRESH_NANOS = Duration.ofMillis(500).toNanos();
    private static final long RETRY_NANOS = Duration.ofSeconds(4).toNanos();
    /** After so long, reading the newest records anew is less work than reading all that were missed. */
    private static final long FORGET_NANOS = Duration.ofMinutes(10).toNanos();

    /** Of each kind, which is the first part of a name. */
    private static final int MAX_SCANS = 16;

    private record Kept(Scan<?, ?> scan, long advancedNanos) {}

    private final Connection connection;
    /** The one that was used longest ago comes first. */
    private final Map<List<?>, Kept> scans = new LinkedHashMap<>();

    private final Set<String> cutShort = new LinkedHashSet<>();
    private @Nullable Archive archive;
    private @Nullable String problem;
    private long failedNanos;
    private boolean loading;

    Feed(Connection connection) {
        this.connection = connection;
    }

    /** Returns the sink of the scan of that name, which is begun if there is none. */
    @SuppressWarnings("unchecked") // A name is always used with the same kind of scan.
    <T extends HeapfluxRecord, S extends Sink<T>> S read(List<?> name, Supplier<Scan<T, S>> begin) {
        long now = System.nanoTime();
        scans.values()
                .removeIf(old -> old.scan.isOutdated() || (problem == null && now - old.advancedNanos > FORGET_NANOS));
        Kept kept = scans.remove(name);
        if (kept == null) {
            kept = new Kept(begin.get(), now);
        }
        Scan<?, ?> scan = kept.scan;
        if ((scan.isLoading() || now - kept.advancedNanos > FRESH_NANOS) && advance(scan)) {
            kept = new Kept(scan, System.nanoTime());
        }
        scans.put(name, kept);
        List<List<?>> ofKind = scans.keySet().stream()
                .filter(other -> other.get(0).equals(name.get(0)))
                .toList();
        if (ofKind.size() > MAX_SCANS) {
            scans.remove(ofKind.get(0));
        }
        loading |= scan.isLoading();
        scan.cutShort().ifPresent(cutShort::add);
        return (S) scan.sink;
    }

    private boolean advance(Scan<?, ?> scan) {
        if (problem != null && System.nanoTime() - failedNanos < RETRY_NANOS) {
            return false;
        }
        try {
            archive = archive == null ? new Archive(connection) : archive;
            scan.advance(archive, System.nanoTime() + SLICE_NANOS);
            problem = null;
        } catch (KafkaException e) {
            problem = String.valueOf(e.getMessage());
            failedNanos = System.nanoTime();
            close();
        }
        return problem == null;
    }

    boolean isLoading() {
        return loading;
    }

    /** Adds how the reading has gone since the last call. */
    Json withState(Json view) {
        view.put("loading", loading).put("cutShort", List.copyOf(cutShort)).put("problem", problem);
        loading = false;
        cutShort.clear();
        return view;
    }

    @Override
    public void close() {
        if (archive != null) {
            archive.close();
            archive = null;
        }
    }
}
