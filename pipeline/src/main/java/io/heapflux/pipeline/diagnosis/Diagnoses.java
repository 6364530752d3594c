package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.state.DiagnosesState;
import io.heapflux.schemas.state.RuleState;
import io.heapflux.schemas.wire.EventFlattener;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the diagnoses of one run. */
public final class Diagnoses {
    /** Fewer than for a condition, since a sick heap raises one of these for each collection. */
    private static final int GCS_BEFORE_LONG_GC = 3;

    private final RuleSettings settings;
    private final Stopwatch clock = new Stopwatch();
    private final Floors floors = new Floors();
    private final RecentGcs recent = new RecentGcs();
    private final Silent silent = new Silent();
    private final Leak leak = new Leak();
    private final HeapExhaustion exhaustion = new HeapExhaustion();
    private final GcOverhead overhead = new GcOverhead();
    private final GcStorm storm = new GcStorm();
    private final PrematurePromotion promotion = new PrematurePromotion();
    private final Fragmentation fragmentation = new Fragmentation();
    private final AllocationStalls stalls = new AllocationStalls();
    private final EvacuationFailure failure = new EvacuationFailure();
    private final ExplicitGc explicit = new ExplicitGc();
    private final CpuStarved starved = new CpuStarved();
    private final Diagnosis[] rules = {
        silent, leak, exhaustion, overhead, storm, promotion, fragmentation, stalls, failure, explicit, starved
    };
    private boolean over;

    /** The sequence number of the event that waits for its time to be confirmed, unless the rules have seen it. */
    private long waitingSequence = UNKNOWN;

    /** Spares looking at every rule for every event. */
    private boolean mayHaveDormant = true;

    public Diagnoses(RuleSettings settings, @Nullable DiagnosesState state) {
        this.settings = settings;
        if (state == null) {
            return;
        }
        keepHistory(new Slots(state.getHistory()));
        Arrays.setAll(recent.causes, state.getRecentCauses()::get);
        for (RuleState saved : state.getRules()) {
            for (Diagnosis diagnosis : rules) {
                if (diagnosis.rule.id().equals(saved.getRule())) {
                    diagnosis.keep(new Slots(saved.getValues()));
                    diagnosis.openedWith = saved.getMessage();
                }
            }
        }
    }

    /** Call it before {@link #see} is given the alert's event. */
    public void addPrecedingGcs(Alert longGc) {
        longGc.setPrecedingGcs(recent.latest(GCS_BEFORE_LONG_GC));
    }

    /** Shows the rules an event. {@code lost} is the change in lost events that {@link SequenceTracker#admit} found */
    public void see(Moment now, RunIdentity run, FlatEvent event, long lost) {
        if (over) {
            return;
        }
        fill(now, run, event);
        now.afterLoss = lost > 0;
        now.late = lost < 0;
        now.timed = !now.late && event.body != Body.IDLE && event.endNs != UNKNOWN;
        if (now.timed) {
            clock.moveTo(event.endNs);
        }
        now.floorBytes = now.isCollectionInOrder() ? floors.after(event, run) : UNKNOWN;
        if (settings.areAllOn()) {
            showAll(now);
        } else {
            showThoseOn(now);
        }
        if (now.isCollectionInOrder()) {
            recent.add(event);
        }
        if (event.body == Body.END || event.evict) {
            end(now);
        } else if (event.body == Body.IDLE) {
            endIfGone(now);
        } else if (mayHaveDormant && !now.late && !run.history()) {
            mayHaveDormant = false;
            for (Diagnosis diagnosis : rules) {
                diagnosis.publishIfBack(now);
            }
        }
    }

    /**
     * Takes an event whose time the next one has yet to confirm. It waits for that, unless it opens a condition: it may
     * be the last that a dying process sends.
     */
    public void seeUnconfirmed(Moment now, RunIdentity run, FlatEvent event, long lost) {
        if (over) {
            return;
        }
        Moment trial = new Moment(new ArrayList<>());
        new Diagnoses(settings, toState()).see(trial, run, event, lost);
        if (trial.alerts.stream().anyMatch(alert -> alert.getId().equals(alert.getConditionId()))) {
            see(now, run, event, lost);
        } else {
            waitingSequence = event.sequence;
            fill(now, run, event);
            silent.hear(now);
        }
    }

    /** Takes that event again, with the time that it was given in the end. */
    public void seeReleased(Moment now, RunIdentity run, FlatEvent event, long lost) {
        if (waitingSequence == event.sequence) {
            waitingSequence = UNKNOWN;
            see(now, run, event, lost);
        }
    }

    public void restartAt(long timeNs) {
        clock.restartAt(timeNs);
        storm.forgetUsualRate();
    }

    private void endIfGone(Moment now) {
        for (Diagnosis diagnosis : rules) {
            if (isWatched(now.run) && diagnosis.endsWithSilence(now.event.silentMs, settings)) {
                diagnosis.publishGone(now);
                mayHaveDormant = true;
            }
        }
    }

    private static boolean isWatched(RunIdentity run) {
        return !run.isImported() && !run.isReprocessed();
    }

    /** Ends all conditions and takes no more events, after a rule has failed on the event with this number. */
    public void setAside(Moment now, RunIdentity run, long sequence) {
        // The event itself may be what cannot be read.
        Event standIn = RunEvents.idleMarker(run.run(), run.service(), run.runtime(), sequence);
        fill(now, run, new EventFlattener().flattenAdmitted(standIn));
        resolveAll(now, "was set aside");
    }

    private void fill(Moment now, RunIdentity run, FlatEvent event) {
        now.run = run;
        now.event = event;
        now.settings = settings;
        now.clock = clock;
        now.recent = recent;
    }

    /** The same as {@link #rules}, in order. In a loop each call would go through a table, which costs more than most rules do. */
    private void showAll(Moment now) {
        silent.see(now);
        leak.see(now);
        exhaustion.see(now);
        overhead.see(now);
        storm.see(now);
        promotion.see(now);
        fragmentation.see(now);
        stalls.see(now);
        failure.see(now);
        explicit.see(now);
        starved.see(now);
    }

    private void showThoseOn(Moment now) {
        for (Diagnosis diagnosis : rules) {
            if (settings.isOn(diagnosis.rule)) {
                diagnosis.see(now);
            } else if (diagnosis.isOpen()) {
                diagnosis.resolve(now, "The rule was turned off");
            }
        }
    }

    private void end(Moment now) {
        RunEnd end = now.event.evict ? null : now.event.whole().getEnd();
        if (end != null) {
            resolveAll(now, end.getReason() == null ? "ended" : "ended (" + end.getReason() + ")");
        } else {
            resolveAll(
                    now,
                    now.event.silentMs == UNKNOWN ? "was shed for lack of memory" : "was evicted after a long silence");
        }
    }

    private void resolveAll(Moment now, String how) {
        over = true;
        for (Diagnosis diagnosis : rules) {
            if (diagnosis.isOpen()) {
                diagnosis.resolve(now, "The run " + how + " with this condition still open");
            }
        }
    }

    /** Returns whether a marker for a silence of this length would open {@code silent}, or end a condition. */
    public boolean awaitsSilence(RunIdentity run, long silentMs) {
        return !over
                && isWatched(run)
                && ((settings.isOn(Rule.SILENT) && silent.wouldOpen(run, silentMs, settings))
                        || Arrays.stream(rules).anyMatch(each -> each.endsWithSilence(silentMs, settings)));
    }

    public DiagnosesState toState() {
        Slots history = new Slots();
        keepHistory(history);
        List<RuleState> states = new ArrayList<>(rules.length);
        for (Diagnosis diagnosis : rules) {
            Slots slots = new Slots();
            diagnosis.keep(slots);
            states.add(new RuleState(diagnosis.rule.id(), slots.values(), diagnosis.openedWith));
        }
        return new DiagnosesState(history.values(), Arrays.asList(recent.causes.clone()), states);
    }

    private void keepHistory(Slots slots) {
        over = slots.keep(over);
        clock.keep(slots);
        waitingSequence = slots.keep(waitingSequence);
        floors.keep(slots);
        recent.keep(slots);
    }
}
