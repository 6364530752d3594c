package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Breakdown;
import io.heapflux.schemas.results.KindDetail;
import io.heapflux.schemas.state.BreakdownState;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run's collections and pauses for each pair of kind and cause. Every coarser view is merged from these. */
final class Breakdowns {
    /** Causes are open text, so past this many pairs the new ones share a name. */
    static final int MAX_CELLS = 64;

    private static final class Cell {
        final GcKind kind;
        final String cause;
        final DurationStats pauses;
        long collections;
        long blockingCollections;

        Cell(GcKind kind, String cause, DurationStats pauses) {
            this.kind = kind;
            this.cause = cause;
            this.pauses = pauses;
        }
    }

    private final List<Cell> cells = new ArrayList<>(4);

    /** Most events repeat the cause of the one before, and so need not reach for the list. */
    private @Nullable Cell latest;

    Breakdowns(List<BreakdownState> state) {
        for (BreakdownState saved : state) {
            Cell cell = new Cell(saved.getKind(), saved.getCause(), new DurationStats(saved.getPauses()));
            cell.collections = saved.getCollections();
            cell.blockingCollections = saved.getBlockingCollections();
            cells.add(cell);
        }
    }

    /** Adds a collection or a pause. */
    void add(FlatEvent event) {
        Cell cell = cell(event.kind, event.cause == null ? "(unknown)" : event.cause);
        if (event.body == Body.COLLECTION) {
            cell.collections++;
            cell.blockingCollections += event.blocking ? 1 : 0;
        }
        if (event.pauseNs != UNKNOWN) {
            cell.pauses.add(event.pauseNs);
        }
    }

    private Cell cell(GcKind kind, String cause) {
        if (latest != null && latest.kind == kind && latest.cause.equals(cause)) {
            return latest;
        }
        Cell cell = find(kind, cause);
        if (cell == null) {
            String name = cells.size() < MAX_CELLS ? cause : "(other)";
            cell = find(kind, name);
            if (cell == null) {
                cell = new Cell(kind, name, new DurationStats());
                cells.add(cell);
            }
        }
        latest = cell;
        return cell;
    }

    private @Nullable Cell find(GcKind kind, String cause) {
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            if (cell.kind == kind && cell.cause.equals(cause)) {
                return cell;
            }
        }
        return null;
    }

    DurationStats allPauses() {
        DurationStats all = new DurationStats();
        cells.forEach(cell -> all.addAll(cell.pauses));
        return all;
    }

    List<Breakdown> byKind(boolean pausesKnown, KindStatistics kinds) {
        return group(cell -> cell.kind, kinds::detail, pausesKnown);
    }

    List<Breakdown> byCause(boolean pausesKnown) {
        return group(cell -> cell.cause, cause -> null, pausesKnown);
    }

    private <K extends Comparable<K>> List<Breakdown> group(
            Function<Cell, K> key, Function<K, @Nullable KindDetail> detail, boolean pausesKnown) {
        Map<K, Cell> groups = new TreeMap<>();
        for (Cell cell : cells) {
            groups.merge(key.apply(cell), cell, Breakdowns::merged);
        }
        List<Breakdown> breakdowns = new ArrayList<>(groups.size());
        groups.forEach((name, cell) -> breakdowns.add(new Breakdown(
                name.toString(),
                cell.collections,
                cell.blockingCollections,
                pausesKnown ? cell.pauses.toRecord() : null,
                detail.apply(name))));
        return breakdowns;
    }

    private static Cell merged(Cell one, Cell other) {
        Cell both = new Cell(one.kind, one.cause, new DurationStats());
        both.collections = one.collections + other.collections;
        both.blockingCollections = one.blockingCollections + other.blockingCollections;
        both.pauses.addAll(one.pauses);
        both.pauses.addAll(other.pauses);
        return both;
    }

    List<BreakdownState> toState() {
        return cells.stream()
                .map(cell -> new BreakdownState(
                        cell.kind, cell.cause, cell.collections, cell.blockingCollections, cell.pauses.toState()))
                .toList();
    }
}
