package io.heapflux.schemas.wire;

import static io.heapflux.schemas.wire.FieldReader.amount;
import static io.heapflux.schemas.wire.FieldReader.array;
import static io.heapflux.schemas.wire.FieldReader.duration;
import static io.heapflux.schemas.wire.FieldReader.optionalAmount;
import static io.heapflux.schemas.wire.FieldReader.optionalChange;
import static io.heapflux.schemas.wire.FieldReader.optionalDuration;
import static io.heapflux.schemas.wire.FieldReader.optionalLong;
import static io.heapflux.schemas.wire.FieldReader.present;
import static io.heapflux.schemas.wire.FieldReader.symbol;
import static io.heapflux.schemas.wire.FieldReader.within;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.CpuTime;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.IdleMarker;
import io.heapflux.schemas.events.Origin;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Stall;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.events.Usage;
import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/**
 * Decodes this release's event schema directly, without Avro's grammar. Each method reads its record's fields in the
 * order of {@code events.avdl}; a property test holds the two together.
 */
final class EventWalk {
    private static final Coverage[] COVERAGES = Coverage.values();
    private static final GcKind[] GC_KINDS = GcKind.values();
    private static final Generation[] GENERATIONS = Generation.values();
    private static final StallKind[] STALL_KINDS = StallKind.values();

    private final FieldReader fields = new FieldReader();
    private final FieldReader.Item<String> text = fields::text;
    private final FieldReader.Item<Space> space = in -> new Space(fields.text(in), symbol(in, GENERATIONS), usage(in));
    private final FieldReader.Item<Phase> phase = in -> new Phase(fields.text(in), duration(in));

    Event event(Decoder in) throws IOException {
        Event event = new Event();
        event.setRun(fields.text(in));
        if (event.getRun().isEmpty()) {
            throw new BadInputException("the run id is empty");
        }
        event.setSequence(within(in.readLong(), 0, Long.MAX_VALUE - 1, "the sequence number"));
        event.setEndNs(present(in) ? within(in.readLong(), 0, EventLimits.MAX_TIME_NS, "the end time in ns") : null);
        event.setService(fields.text(in));
        event.setRuntime(fields.text(in));
        event.setOrigin(present(in) ? new Origin(fields.text(in), optionalLong(in)) : null);
        event.setStart(present(in) ? start(in) : null);
        event.setEnd(present(in) ? new RunEnd(fields.optionalText(in)) : null);
        event.setCollection(present(in) ? collection(in) : null);
        event.setPause(present(in) ? pause(in) : null);
        event.setStall(present(in) ? stall(in) : null);
        event.setAllocation(present(in) ? allocation(in) : null);
        event.setAllocator(present(in) ? allocator(in) : null);
        event.setHeartbeat(present(in) ? new Heartbeat() : null);
        event.setIdle(present(in) ? new IdleMarker() : null);
        return event;
    }

    private RunStart start(Decoder in) throws IOException {
        RunStart start = new RunStart();
        start.setInstance(fields.optionalText(in));
        start.setLabels(fields.labels(in));
        start.setCollector(fields.optionalText(in));
        start.setRuntimeVersion(fields.optionalText(in));
        start.setCoverage(symbol(in, COVERAGES));
        start.setImported(in.readBoolean());
        start.setUsedBytes(optionalAmount(in));
        start.setMaxHeapBytes(optionalLong(in));
        return start;
    }

    private GcCollection collection(Decoder in) throws IOException {
        GcCollection gc = new GcCollection();
        gc.setKind(symbol(in, GC_KINDS));
        gc.setName(fields.optionalText(in));
        gc.setGcId(optionalLong(in));
        gc.setCause(fields.optionalText(in));
        gc.setMarkReason(fields.optionalText(in));
        gc.setBlocking(in.readBoolean());
        gc.setDurationNs(optionalDuration(in));
        gc.setPauseNs(optionalDuration(in));
        gc.setPausesUnreported(in.readBoolean());
        gc.setStallsUnreported(in.readBoolean());
        gc.setHeap(present(in) ? usage(in) : null);
        gc.setSpaces(array(in, space));
        gc.setPhases(array(in, phase));
        gc.setFreedBytes(optionalChange(in));
        gc.setCopiedBytes(optionalAmount(in));
        gc.setPromotedBytes(optionalAmount(in));
        gc.setSurvivalEstimated(in.readBoolean());
        gc.setFailures(array(in, text));
        gc.setAppState(appState(in));
        gc.setCpu(cpu(in));
        return gc;
    }

    private Pause pause(Decoder in) throws IOException {
        Pause pause = new Pause();
        pause.setKind(symbol(in, GC_KINDS));
        pause.setName(fields.optionalText(in));
        pause.setGcId(optionalLong(in));
        pause.setCause(fields.optionalText(in));
        pause.setMarkReason(fields.optionalText(in));
        pause.setDurationNs(duration(in));
        pause.setHeap(present(in) ? usage(in) : null);
        pause.setSpaces(array(in, space));
        pause.setPhases(array(in, phase));
        pause.setFreedBytes(optionalChange(in));
        pause.setAppState(appState(in));
        pause.setCpu(cpu(in));
        return pause;
    }

    private Stall stall(Decoder in) throws IOException {
        Stall stall = new Stall();
        stall.setKind(symbol(in, STALL_KINDS));
        stall.setThread(fields.optionalText(in));
        stall.setGcId(optionalLong(in));
        stall.setCause(fields.optionalText(in));
        stall.setDurationNs(duration(in));
        stall.setAppState(appState(in));
        return stall;
    }

    private static Allocation allocation(Decoder in) throws IOException {
        Allocation allocation = new Allocation();
        allocation.setAllocatedBytes(amount(in));
        allocation.setTlhFreshCount(optionalAmount(in));
        allocation.setTlhReusedCount(optionalAmount(in));
        allocation.setTlhFreshBytes(optionalAmount(in));
        allocation.setTlhUsedBytes(optionalAmount(in));
        allocation.setTlhReusedBytes(optionalAmount(in));
        allocation.setTlhRequestedBytes(optionalAmount(in));
        allocation.setTlhDiscardedBytes(optionalChange(in));
        allocation.setTlhMaxAbandonedListLength(optionalAmount(in));
        allocation.setDirectCount(optionalAmount(in));
        allocation.setDirectBytes(optionalAmount(in));
        allocation.setArrayletLeafCount(optionalAmount(in));
        allocation.setArrayletLeafBytes(optionalAmount(in));
        allocation.setOwnableSynchronizerCount(optionalAmount(in));
        allocation.setContinuationCount(optionalAmount(in));
        allocation.setDiscardedBytes(optionalAmount(in));
        allocation.setSearchCount(optionalAmount(in));
        allocation.setMaxSearchCount(optionalAmount(in));
        return allocation;
    }

    private static AllocatorSnapshot allocator(Decoder in) throws IOException {
        return new AllocatorSnapshot(
                in.readInt(),
                array(in, EventWalk::bracket),
                amount(in),
                amount(in),
                optionalAmount(in),
                optionalAmount(in));
    }

    private static Bracket bracket(Decoder in) throws IOException {
        return new Bracket(in.readInt(), amount(in), amount(in), amount(in), amount(in), amount(in));
    }

    private static Usage usage(Decoder in) throws IOException {
        return new Usage(optionalAmount(in), optionalAmount(in), optionalAmount(in), optionalAmount(in));
    }

    private static @Nullable AppState appState(Decoder in) throws IOException {
        return present(in) ? new AppState(in.readBoolean(), in.readBoolean(), in.readBoolean()) : null;
    }

    private static @Nullable CpuTime cpu(Decoder in) throws IOException {
        return present(in) ? new CpuTime(duration(in), duration(in), duration(in)) : null;
    }
}
