package io.heapflux.pipeline.web;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.Severity;
import org.jspecify.annotations.Nullable;

/**
 * What a table shows of a run: a small part of its summary.
 *
 * @param writtenMs when the summary was published
 * @param gone the job has ended its conditions, as it sends nothing
 */
public record RunRow(
        String run,
        String service,
        @Nullable String instance,
        String runtime,
        @Nullable String collector,
        RunStatus status,
        boolean imported,
        boolean filtered,
        @Nullable Long endMs,
        long collections,
        @Nullable Long blocking,
        @Nullable Double p99Ms,
        @Nullable Double maxMs,
        @Nullable Double pausedShare,
        @Nullable Double allocationRate,
        @Nullable Long heapUsed,
        @Nullable Long heapCommitted,
        long writtenMs,
        boolean gone) {
    /** A killed process sends no end, so a run that has not been heard of for this long no longer counts as live. */
    public static final long LIVE_MS = 10 * 60_000;

    static RunRow of(RunSummary run, long writtenMs) {
        Durations pauses = run.getPauses();
        return new RunRow(
                run.getRun(),
                run.getService(),
                run.getInstance(),
                run.getRuntime(),
                run.getCollector(),
                run.getStatus(),
                Boolean.TRUE.equals(run.getImported()),
                run.getCoverage() == Coverage.filtered,
                run.getEndMs(),
                run.getCollections(),
                run.getBlockingCollections(),
                pauses == null ? null : pauses.getP99Ms(),
                Point.longest(pauses),
                run.getPausedShare(),
                run.getAllocationBytesPerSecond(),
                run.getHeapUsedBytes(),
                run.getHeapCommittedBytes(),
                writtenMs,
                false);
    }

    /** A run that sends again is no longer idle. */
    RunRow goneIfIdle() {
        return new RunRow(
                run,
                service,
                instance,
                runtime,
                collector,
                status,
                imported,
                filtered,
                endMs,
                collections,
                blocking,
                p99Ms,
                maxMs,
                pausedShare,
                allocationRate,
                heapUsed,
                heapCommitted,
                writtenMs,
                status == RunStatus.idle);
    }

    /** A quiet process is idle, and still live. */
    boolean isLive(long nowMs) {
        return isOpen() && !gone && nowMs - writtenMs <= LIVE_MS;
    }

    boolean isSilent(long nowMs) {
        return isOpen() && !isLive(nowMs);
    }

    private boolean isOpen() {
        return !imported && (status == RunStatus.running || status == RunStatus.idle);
    }

    boolean matches(Filter filter) {
        return filter.matches(service, instance, run, runtime, collector);
    }

    Json toJson(@Nullable Severity severity) {
        return new Json()
                .put("run", run)
                .put("service", service)
                .put("instance", instance)
                .put("runtime", runtime)
                .put("collector", collector)
                .put("status", status)
                .put("gone", gone)
                .put("imported", imported)
                .put("filtered", filtered)
                .put("endMs", endMs)
                .put("collections", collections)
                .put("blocking", blocking)
                .put("p99Ms", p99Ms)
                .put("maxMs", maxMs)
                .put("pausedShare", pausedShare)
                .put("allocationRate", allocationRate)
                .put("heapUsed", heapUsed)
                .put("heapCommitted", heapCommitted)
                .put("severity", severity);
    }
}
