package io.heapflux.pipeline.stats;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.schemas.state.HeldEvent;
import io.heapflux.schemas.state.RunCheckpoint;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's statistics behind a check on its clock. One absurd time would close every window up to it, and make all later
 * events late. So an event that is hours from the run's time waits for the next, which shows which of the two is right.
 */
public final class GuardedRun {
    private static final long HOUR_NS = 3_600_000_000_000L;
    private static final long SUSPECT_NS = 2 * HOUR_NS;
    /** A jump of more than this is not believed without a second event. */
    private static final long ABSURD_NS = 366 * 24 * HOUR_NS;

    private record Held(FlatEvent event, long lost, boolean longGc) {}

    private final StageSettings settings;
    private final SharedWindows shared;
    private final RunStatistics statistics;
    private @Nullable Held held;

    public GuardedRun(StageSettings settings, @Nullable Long resumedAtSequence) {
        this.settings = settings;
        shared = new SharedWindows(List.of());
        statistics = new RunStatistics(settings, shared, resumedAtSequence);
    }

    public GuardedRun(StageSettings settings, RunCheckpoint state) {
        this.settings = settings;
        shared = new SharedWindows(state.getShared());
        statistics = new RunStatistics(settings, shared, state);
        HeldEvent saved = state.getHeld();
        if (saved != null) {
            held = new Held(new FlatEvent(), saved.getLost(), saved.getLongGc());
            new EventFlattener().flatten(saved.getEvent(), held.event);
        }
    }

    /** Folds an event. {@code lost} is the change in lost events that {@link SequenceTracker#admit} found. */
    public void add(RunIdentity run, FlatEvent event, long lost, boolean longGc, Results out) {
        boolean inOrder = lost >= 0;
        if (held != null && inOrder && (event.endNs != UNKNOWN || event.body == Body.END)) {
            release(run, held, event.endNs, out);
        }
        long jumpNs = jumpTo(event.endNs);
        // An event that was overtaken may well be old.
        if (Math.abs(jumpNs) <= SUSPECT_NS || (!inOrder && jumpNs < 0)) {
            statistics.add(run, event, lost, longGc, out);
        } else if (!inOrder) {
            statistics.addMisdated(run, event, lost, longGc, out);
        } else if (event.body == Body.END) {
            release(run, new Held(event, lost, longGc), UNKNOWN, out);
        } else {
            held = new Held(event.clone(), lost, longGc);
        }
    }

    private long jumpTo(long timeNs) {
        return timeNs == UNKNOWN || statistics.nowNs() == UNKNOWN ? 0 : timeNs - statistics.nowNs();
    }

    /** Believes the suspect time if the next is nearer to it than to the run's, or if there is none and it is a mere gap. */
    private void release(RunIdentity run, Held suspect, long nextNs, Results out) {
        held = null;
        long timeNs = suspect.event.endNs;
        long jumpNs = jumpTo(timeNs);
        boolean believed = nextNs == UNKNOWN
                ? jumpNs > 0 && jumpNs <= ABSURD_NS
                : Math.abs(nextNs - timeNs) < Math.abs(jumpTo(nextNs));
        if (!believed) {
            statistics.addMisdated(run, suspect.event, suspect.lost, suspect.longGc, out);
            return;
        }
        if (jumpNs < 0 || (jumpNs > ABSURD_NS && statistics.hasOnlyOneEvent())) {
            statistics.restartAt(run, timeNs, out);
        }
        statistics.add(run, suspect.event, suspect.lost, suspect.longGc, out);
    }

    /** Publishes the open window and the summary as provisional, taking a waiting event's time at its word. */
    public void reportIdle(RunIdentity run, Results out) {
        if (held == null) {
            statistics.reportIdle(run, out);
            return;
        }
        RunCheckpoint state = new RunCheckpoint();
        statistics.saveTo(state);
        RunStatistics copy = new RunStatistics(settings, shared, state);
        copy.tentative = true;
        copy.add(run, held.event, held.lost, held.longGc, out);
        copy.reportIdle(run, out);
    }

    /** Publishes them as final, for a run whose state is about to be dropped. */
    public void reportEvicted(RunIdentity run, Results out) {
        if (held != null) {
            release(run, held, UNKNOWN, out);
        }
        statistics.reportEvicted(run, out);
    }

    public void saveTo(RunCheckpoint state) {
        statistics.saveTo(state);
        state.setShared(shared.toState());
        state.setHeld(held == null ? null : new HeldEvent(held.event.whole(), held.lost, held.longGc));
    }
}
