package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.RunSummary;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest row of each run. When full, it forgets those that were written longest ago. */
public final class RunIndex implements Sink<RunSummary> {
    static final int MAX_RUNS = 50_000;

    private record Entry(RunRow row, long offset) {}

    private final Map<String, Entry> entries = new HashMap<>();
    private boolean full;

    @Override
    public boolean wants(String run, long offset) {
        Entry known = entries.get(run);
        return known == null || known.offset < offset;
    }

    @Override
    public void add(RunSummary summary, long offset, long writtenMs) {
        entries.put(summary.getRun(), new Entry(RunRow.of(summary, writtenMs), offset));
        if (entries.size() > MAX_RUNS + MAX_RUNS / 20) {
            full = true;
            rows().sorted(Comparator.comparingLong(RunRow::writtenMs).reversed())
                    .skip(MAX_RUNS)
                    .toList()
                    .forEach(row -> entries.remove(row.run()));
        }
    }

    @Override
    public boolean wantsEarlier() {
        return !full;
    }

    public @Nullable RunRow find(String run) {
        Entry entry = entries.get(run);
        return entry == null ? null : entry.row;
    }

    Stream<RunRow> rows() {
        return entries.values().stream().map(Entry::row);
    }
}
