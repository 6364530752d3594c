package io.heapflux.pipeline.web;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import org.jspecify.annotations.Nullable;

/** The newest summary of one run. */
public final class LatestSummary implements Sink<RunSummary> {
    private @Nullable RunSummary summary;
    private long latestOffset = -1;
    private long writtenMs;

    @Override
    public boolean wants(String run, long offset) {
        return offset > latestOffset;
    }

    @Override
    public void add(RunSummary record, long offset, long atMs) {
        summary = record;
        latestOffset = offset;
        writtenMs = atMs;
    }

    @Override
    public boolean wantsEarlier() {
        return summary == null;
    }

    @Override
    public boolean wantsLater() {
        return summary == null || summary.getStatus() != RunStatus.ended;
    }

    public long writtenMs() {
        return writtenMs;
    }

    /** Returns the run's start and end, as far as they are known. A killed process sends no end, so a long silence is one. */
    public Range life(long nowMs) {
        Long startMs = summary == null ? null : summary.getStartMs();
        Long endMs =
                summary == null || (wantsLater() && nowMs - writtenMs < RunRow.LIVE_MS) ? null : summary.getEndMs();
        return new Range(requireNonNullElse(startMs, Range.ALL.fromMs()), requireNonNullElse(endMs, Range.ALL.toMs()));
    }

    public @Nullable RunSummary get() {
        return summary;
    }
}
