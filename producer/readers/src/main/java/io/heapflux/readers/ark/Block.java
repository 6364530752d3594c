package io.heapflux.readers.ark;

import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.NativeMemory;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.wire.EventLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One collection, from its headline to the rates that end its figures. */
final class Block {
    /** The number after the plus. It counts as a pause only where the block lists it as {@code ConcurrentMark pause}. */
    private static final String CONCURRENT_MARK = "ConcurrentMark";

    static final String WAIT = "WaitConcurrentMarkFinished";
    static final String SEMISPACE = "SemiSpace";

    /** Where and when the headline was written. */
    record Place(
            long pid,
            long timeNs,
            Origin origin,
            RunId id,
            @Nullable String process) {}

    final Place place;
    final GcCollection gc;
    final List<Phase> phases = new ArrayList<>();
    final List<Space> spaces = new ArrayList<>();
    final AppState state = new AppState();
    final @Nullable Long totalNs;

    @Nullable
    String bundle;

    boolean stateKnown;
    double copiedRate = Double.NaN;
    double promotedRate = Double.NaN;
    /** How many of its lines were read. */
    int lines = 1;

    private final @Nullable Long firstPauseNs;

    Block(Place place, GcCollection gc, Headline headline) {
        this.place = place;
        this.gc = gc;
        totalNs = headline.totalNs;
        firstPauseNs = headline.firstPauseNs;
        state.setIdle(gc.getCause() != null && gc.getCause().startsWith("Idle time task"));
    }

    NativeMemory nativeMemory() {
        NativeMemory memory = Objects.requireNonNullElseGet(gc.getNativeMemory(), NativeMemory::new);
        gc.setNativeMemory(memory);
        return memory;
    }

    void sendTo(RunWriter run) {
        gc.setSpaces(spaces);
        gc.setPhases(phases);
        gc.setAppState(stateKnown || state.getIdle() ? state : null);
        gc.setStallsUnreported(true);
        deriveSurvival();
        if (totalNs == null || firstPauseNs == null) {
            gc.setPausesUnreported(true);
        } else if (firstPauseNs == 0) {
            gc.setBlocking(true);
            gc.setDurationNs(totalNs);
            gc.setPauseNs(totalNs);
        } else {
            sendPauses(run, firstPauseNs, totalNs);
            gc.setBlocking(phases.stream().anyMatch(phase -> phase.getName().equals(WAIT)));
        }
        Event event = next(run);
        event.setCollection(gc);
        run.send(event);
    }

    /** The log does not say when the first pause was, so both end with the collection. */
    private void sendPauses(RunWriter run, long firstNs, long lastNs) {
        Pause last = pause("ReMark", lastNs);
        last.setHeap(gc.getHeap());
        last.setSpaces(spaces);
        last.setPhases(List.copyOf(phases));
        boolean listed = phases.stream().anyMatch(phase -> phase.getName().equals(CONCURRENT_MARK));
        for (Pause pause : listed ? List.of(pause(CONCURRENT_MARK, firstNs), last) : List.of(last)) {
            Event event = next(run);
            event.setPause(pause);
            run.send(event);
        }
        phases.add(new Phase("TotalGC", lastNs));
        if (!listed) {
            phases.add(new Phase(CONCURRENT_MARK, firstNs));
        }
    }

    private Pause pause(String name, long durationNs) {
        Pause pause = new Pause();
        pause.setKind(gc.getKind());
        pause.setName(name);
        pause.setCause(gc.getCause());
        pause.setMarkReason(gc.getMarkReason());
        pause.setAppState(gc.getAppState());
        pause.setDurationNs(durationNs);
        pause.setSpaces(List.of());
        pause.setPhases(List.of());
        return pause;
    }

    private Event next(RunWriter run) {
        Event event = run.next(place.timeNs());
        event.setOrigin(place.origin());
        return event;
    }

    /**
     * Ark divides by the semispace's committed bytes before the collection, which it does not print. What is in the
     * semispace afterwards was copied, so the copied rate gives them. If nothing was, the size afterwards stands in.
     */
    private void deriveSurvival() {
        Usage young = null;
        for (Space space : spaces) {
            young = space.getName().equals(SEMISPACE) ? space.getUsage() : young;
        }
        if (young == null || young.getUsedAfterBytes() == null || young.getCommittedAfterBytes() == null) {
            return;
        }
        long copied = young.getUsedAfterBytes();
        double committed = copiedRate > 0 ? copied / copiedRate : (double) young.getCommittedAfterBytes();
        if (copiedRate >= 0 && Math.max(1, promotedRate) * committed <= (double) EventLimits.MAX_BYTES) {
            young.setCommittedBeforeBytes(Math.round(committed));
            gc.setCopiedBytes(copied);
            gc.setPromotedBytes(Math.round(promotedRate * committed));
            gc.setSurvivalEstimated(copiedRate == 0);
        }
    }
}
