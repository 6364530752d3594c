package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.state.DiagnosesState;
import io.heapflux.schemas.state.RuleState;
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
    private final RunClock clock = new RunClock();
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
        now.run = run;
        now.event = event;
        now.settings = settings;
        now.clock = clock;
        now.recent = recent;
        now.afterLoss = lost > 0;
        now.late = lost < 0;
        now.timed = !now.late && event.body != Body.IDLE && clock.moveTo(event.endNs);
        now.floorBytes = now.isCollectionInOrder() ? floors.after(event, run) : UNKNOWN;
        if (settings.areAllOn()) {
            showAll(now);
        } else {
            showThoseOn(now);
        }
        if (now.isCollectionInOrder()) {
            recent.add(event);
        } else if (event.body == Body.END || event.evict) {
            end(now);
        }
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
        over = true;
        for (Diagnosis diagnosis : rules) {
            if (diagnosis.isOpen()) {
                RunEnd end = now.event.whole().getEnd();
                String how = end == null
                        ? "was evicted after a long silence"
                        : end.getReason() == null ? "ended" : "ended (" + end.getReason() + ")";
                diagnosis.resolve(now, "The run " + how + " with this condition still open");
            }
        }
    }

    /** Returns whether a marker for a silence of this length would open {@code silent}. */
    public boolean awaitsSilence(RunIdentity run, long silentMs) {
        return !over && !run.isReprocessed() && settings.isOn(Rule.SILENT) && silent.wouldOpen(run, silentMs, settings);
    }

    public DiagnosesState toState() {
        Slots history = new Slots();
        keepHistory(history);
        List<RuleState> states = new ArrayList<>(rules.length);
        for (Diagnosis diagnosis : rules) {
            Slots slots = new Slots();
            diagnosis.keep(slots);
            states.add(new RuleState(diagnosis.rule.id(), slots.values()));
        }
        return new DiagnosesState(history.values(), Arrays.asList(recent.causes.clone()), states);
    }

    private void keepHistory(Slots slots) {
        over = slots.keep(over);
        clock.keep(slots);
        floors.keep(slots);
        recent.keep(slots);
    }
}
