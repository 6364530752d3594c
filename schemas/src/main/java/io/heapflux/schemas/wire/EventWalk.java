package io.heapflux.schemas.wire;

import static io.heapflux.schemas.wire.EventLimits.MAX_ARRAY_LENGTH;
import static io.heapflux.schemas.wire.FieldCursor.within;
import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;
import static io.heapflux.schemas.wire.FlatEvent.boxed;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.StallKind;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks this release's event schema without Avro's grammar. Each method reads its record's fields in the order of
 * {@code events.avdl}; a property test holds the two together.
 */
final class EventWalk {
    private static final Coverage[] COVERAGES = Coverage.values();
    private static final GcKind[] GC_KINDS = GcKind.values();
    private static final Generation[] GENERATIONS = Generation.values();
    private static final StallKind[] STALL_KINDS = StallKind.values();
    private static final int NATIVE_MEMORY_FIELDS = 10;
    private static final int TOTALS_SIZE_FIELDS = 4;

    private final FieldCursor in = new FieldCursor();
    private final TextCache texts = new TextCache(12);
    /** Apart, so that a large fleet's ids do not push out the names. */
    private final TextCache runs = new TextCache(15);

    /** Reads the event that begins at {@code start}, and notes in it where it ends. */
    void read(byte[] bytes, int start, int limit, FlatEvent event) {
        in.reset(bytes, start, limit);
        event.bytes = bytes;
        event.start = start;
        envelope(event);
        if (hasBody(event, Body.START)) {
            start();
        }
        if (hasBody(event, Body.END)) {
            in.skipOptionalText();
        }
        if (hasBody(event, Body.COLLECTION)) {
            collection(event);
        }
        if (hasBody(event, Body.PAUSE)) {
            pause(event);
        }
        if (hasBody(event, Body.STALL)) {
            stall(event);
        }
        if (hasBody(event, Body.ALLOCATION)) {
            allocation(event);
        }
        event.allocator = hasBody(event, Body.ALLOCATOR) ? allocator() : null;
        hasBody(event, Body.HEARTBEAT);
        event.evict = false;
        if (hasBody(event, Body.IDLE)) {
            event.evict = in.flag();
            event.silentMs = in.optionalAmount();
        }
        if (hasBody(event, Body.TOTALS)) {
            totals();
        }
        event.end = in.position();
    }

    private void envelope(FlatEvent event) {
        event.runLength = in.skipText();
        if (event.runLength == 0) {
            throw new BadInputException("the run id is empty");
        }
        event.runOffset = in.position() - event.runLength;
        event.run = runs.text(event.bytes, in.position(), event.runLength);
        event.sequence = within(in.anyLong(), 0, Long.MAX_VALUE - 1, "the sequence number");
        event.endNs = in.present() ? within(in.anyLong(), 0, EventLimits.MAX_TIME_NS, "the end time in ns") : UNKNOWN;
        in.skipText();
        in.skipText();
        if (in.present()) {
            in.skipText();
            in.skipOptionalLong();
        }
        event.history = false;
        event.body = Body.OTHER;
        event.pauseNs = UNKNOWN;
        event.freedBytes = UNKNOWN;
        event.usedBeforeBytes = UNKNOWN;
        event.usedAfterBytes = UNKNOWN;
        event.committedBeforeBytes = UNKNOWN;
        event.committedAfterBytes = UNKNOWN;
    }

    private boolean hasBody(FlatEvent event, Body body) {
        if (!in.present()) {
            return false;
        }
        if (event.body != Body.OTHER) {
            throw new BadInputException("the Event has more than one body");
        }
        event.body = body;
        return true;
    }

    private void start() {
        in.skipOptionalText();
        for (int seen = 0, block; (block = in.block(seen, EventLimits.MAX_LABELS)) > 0; seen += block) {
            for (int i = 0; i < 2 * block; i++) {
                in.skipText();
            }
        }
        in.skipOptionalText();
        in.skipOptionalText();
        in.symbol(COVERAGES);
        in.flag();
        in.optionalAmount();
        in.skipOptionalLong();
        in.flag();
    }

    private void collection(FlatEvent event) {
        kindAndCause(event);
        event.blocking = in.flag();
        event.durationNs = in.optionalDuration();
        event.pauseNs = in.optionalDuration();
        event.pausesUnreported = in.flag();
        event.stallsUnreported = in.flag();
        memoryAndPhases(event);
        event.copiedBytes = in.optionalAmount();
        event.promotedBytes = in.optionalAmount();
        event.survivalEstimated = in.flag();
        event.failureCount = 0;
        for (int block; (block = in.block(event.failureCount, MAX_ARRAY_LENGTH)) > 0; ) {
            for (int i = 0; i < block; i++) {
                int length = in.skipText();
                event.addFailure(texts.text(event.bytes, in.position(), length));
            }
        }
        appState(event);
        cpu(event);
        nativeMemory(event);
        event.collectSetBytes = in.optionalAmount();
    }

    private void nativeMemory(FlatEvent event) {
        event.nativeBindings = UNKNOWN;
        if (in.present()) {
            event.nativeBindings = in.optionalAmount();
            for (int field = 1; field < NATIVE_MEMORY_FIELDS; field++) {
                in.skipOptionalLong();
            }
        }
    }

    private void pause(FlatEvent event) {
        kindAndCause(event);
        event.durationNs = in.duration();
        event.pauseNs = event.durationNs;
        memoryAndPhases(event);
        appState(event);
        cpu(event);
    }

    private void stall(FlatEvent event) {
        event.stallKind = in.symbol(STALL_KINDS);
        in.skipOptionalText();
        in.skipOptionalLong();
        in.skipOptionalText();
        event.durationNs = in.duration();
        appState(event);
    }

    private void kindAndCause(FlatEvent event) {
        event.kind = in.symbol(GC_KINDS);
        int nameLength = in.present() ? in.skipText() : -1;
        int nameEnd = in.position();
        in.skipOptionalLong();
        int causeLength = in.present() ? in.skipText() : -1;
        event.cause = causeLength >= 0 ? text(event, in.position(), causeLength) : text(event, nameEnd, nameLength);
        in.skipOptionalText();
    }

    private @Nullable String text(FlatEvent event, int end, int length) {
        return length < 0 ? null : texts.text(event.bytes, end, length);
    }

    private void memoryAndPhases(FlatEvent event) {
        if (in.present()) {
            event.usedBeforeBytes = in.optionalAmount();
            event.usedAfterBytes = in.optionalAmount();
            event.committedBeforeBytes = in.optionalAmount();
            event.committedAfterBytes = in.optionalAmount();
        }
        event.youngUsedBeforeBytes = 0;
        event.youngCommittedBeforeBytes = 0;
        event.oldFreeBeforeBytes = 0;
        for (int seen = 0, block; (block = in.block(seen, MAX_ARRAY_LENGTH)) > 0; seen += block) {
            for (int i = 0; i < block; i++) {
                space(event);
            }
        }
        event.phaseCount = 0;
        for (int block; (block = in.block(event.phaseCount, MAX_ARRAY_LENGTH)) > 0; ) {
            for (int i = 0; i < block; i++) {
                int nameLength = in.skipText();
                event.addPhase(texts.text(event.bytes, in.position(), nameLength), in.duration());
            }
        }
        event.freedBytes = in.optionalChange();
    }

    private void space(FlatEvent event) {
        in.skipText();
        Generation generation = in.symbol(GENERATIONS);
        if (generation == Generation.young) {
            event.youngUsedBeforeBytes = FlatEvent.sum(event.youngUsedBeforeBytes, in.optionalAmount());
            in.skipOptionalLong();
            event.youngCommittedBeforeBytes = FlatEvent.sum(event.youngCommittedBeforeBytes, in.optionalAmount());
        } else if (generation == Generation.old) {
            long usedBytes = in.present() ? -in.anyLong() : UNKNOWN;
            in.skipOptionalLong();
            long freeBytes = FlatEvent.sum(usedBytes, in.present() ? in.anyLong() : UNKNOWN);
            event.oldFreeBeforeBytes = FlatEvent.sum(event.oldFreeBeforeBytes, freeBytes);
        } else {
            in.skipOptionalLong();
            in.skipOptionalLong();
            in.skipOptionalLong();
        }
        in.skipOptionalLong();
    }

    private void appState(FlatEvent event) {
        boolean known = in.present();
        event.background = known && in.flag();
        event.sensitive = known && in.flag();
        event.idle = known && in.flag();
        event.sensitive |= known && in.flag();
    }

    private void cpu(FlatEvent event) {
        boolean known = in.present();
        event.cpuNs = known ? in.anyLong() + in.anyLong() : UNKNOWN;
        event.cpuRealNs = known ? in.anyLong() : UNKNOWN;
    }

    private void allocation(FlatEvent event) {
        event.allocatedBytes = in.amount();
        for (int i = 0; i < event.allocationCounters.length; i++) {
            event.allocationCounters[i] = in.optionalChange();
        }
    }

    /** Its times are sums over a process's life and its threads, so they may exceed any one duration. */
    private void totals() {
        optionalTime();
        in.amount();
        optionalTime();
        in.optionalAmount();
        optionalTime();
        optionalTime();
        optionalTime();
        for (int field = 0; field < TOTALS_SIZE_FIELDS; field++) {
            in.optionalAmount();
        }
        for (int seen = 0, block; (block = in.block(seen, MAX_ARRAY_LENGTH)) > 0; seen += block) {
            for (int i = 0; i < block; i++) {
                in.skipText();
                in.amount();
                optionalTime();
                optionalTime();
                in.optionalDuration();
            }
        }
        optionalHistogram();
        optionalHistogram();
    }

    private void optionalTime() {
        if (in.present()) {
            within(in.anyLong(), 0, EventLimits.MAX_TIME_NS, "a time in ns");
        }
    }

    private void optionalHistogram() {
        if (in.present()) {
            for (int seen = 0, block; (block = in.block(seen, EventLimits.MAX_HISTOGRAM_LENGTH)) > 0; seen += block) {
                for (int i = 0; i < 2 * block; i++) {
                    in.amount();
                }
            }
        }
    }

    /** Built whole, since the statistics use all of it. */
    private AllocatorSnapshot allocator() {
        int pageBytes = in.small(Integer.MAX_VALUE, "a page size");
        List<Bracket> brackets = new ArrayList<>();
        for (int block; (block = in.block(brackets.size(), MAX_ARRAY_LENGTH)) > 0; ) {
            for (int i = 0; i < block; i++) {
                Bracket bracket = new Bracket();
                bracket.setSlotBytes(in.small(Integer.MAX_VALUE, "a slot size"));
                bracket.setRuns(in.amount());
                bracket.setPages(in.amount());
                bracket.setSlots(in.amount());
                bracket.setUsedSlots(in.amount());
                bracket.setMetadataBytes(in.amount());
                brackets.add(bracket);
            }
        }
        return new AllocatorSnapshot(
                pageBytes, brackets, in.amount(), in.amount(), boxed(in.optionalAmount()), boxed(in.optionalAmount()));
    }
}
