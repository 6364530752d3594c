package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.events.AllocatorSnapshot;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.StallKind;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What statistics need of an event, as plain fields that an {@link EventFlattener} fills again and again. Building the
 * event's own objects takes longer than all the statistics, so {@link #whole()} does that only when asked.
 */
public final class FlatEvent implements Cloneable {
    /** Stands for null in every {@code long} field. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    private static final int ALLOCATION_COUNTERS = 17;

    /** Which body the event has. {@code OTHER} is one that only a newer schema knows. */
    public enum Body {
        START,
        END,
        COLLECTION,
        PAUSE,
        STALL,
        ALLOCATION,
        ALLOCATOR,
        HEARTBEAT,
        IDLE,
        TOTALS,
        OTHER
    }

    public String run = "";
    public long sequence;
    public long endNs;
    public Body body = Body.OTHER;

    /** Its Kafka record says that it is a stored event, sent again. */
    public boolean history;

    /** Of a collection, pause or stall. */
    public long durationNs;

    /** Of a stop-the-world collection or a pause. Unknown for any other event, as are the next five. */
    public long pauseNs;

    public long freedBytes;
    public long usedBeforeBytes;
    public long usedAfterBytes;
    public long committedBeforeBytes;
    public long committedAfterBytes;

    /** Of a collection or pause: its cause or, without one, its name. */
    public @Nullable String cause;

    public GcKind kind = GcKind.other;
    public StallKind stallKind = StallKind.other;
    public boolean blocking;
    public boolean pausesUnreported;
    public boolean stallsUnreported;

    /** Summed over the young spaces, and unknown if one of them lacks it. */
    public long youngUsedBeforeBytes;

    public long youngCommittedBeforeBytes;
    public long copiedBytes;
    public long promotedBytes;
    public boolean survivalEstimated;

    public long collectSetBytes;
    public long nativeBindings;

    /** Of a collection or pause. The arrays may be longer. */
    public int phaseCount;

    public String[] phaseNames = {};
    public long[] phaseNs = {};

    /** All false for an unknown state. Starting up is sensitive. */
    public boolean background;

    public boolean sensitive;
    public boolean idle;

    /** Of an allocation event. */
    public long allocatedBytes;

    /** Its optional counters, in the schema's order. */
    public long[] allocationCounters = new long[ALLOCATION_COUNTERS];

    /** Of an idle marker. */
    public boolean evict;

    public long silentMs;

    /** Of a collection or pause: user and system time together, and the real time that they were measured over. */
    public long cpuNs;

    public long cpuRealNs;

    /** Of a collection or pause: committed less used bytes of the old spaces before it. */
    public long oldFreeBeforeBytes;

    /** Of a collection. The array may be longer. */
    public int failureCount;

    public String[] failures = {};

    public @Nullable AllocatorSnapshot allocator;

    /** Unless it is whole, holds the event from {@code start} to {@code end}, unframed and in this release's schema. */
    byte[] bytes = {};

    int start;
    int end;
    int runOffset;
    int runLength;

    @Nullable
    Event whole;

    @Nullable
    RecordDecoder<Event> decoder;

    void addPhase(String name, long ns) {
        if (phaseCount == phaseNs.length) {
            phaseNames = Arrays.copyOf(phaseNames, phaseCount + 8);
            phaseNs = Arrays.copyOf(phaseNs, phaseCount + 8);
        }
        phaseNames[phaseCount] = name;
        phaseNs[phaseCount++] = ns;
    }

    void addFailure(String failure) {
        if (failureCount == failures.length) {
            failures = Arrays.copyOf(failures, failureCount + 2);
        }
        failures[failureCount++] = failure;
    }

    /** Returns the event itself, which stays valid when this object is filled again. */
    public Event whole() {
        if (whole == null) {
            whole = Objects.requireNonNull(decoder).decodeUnframed(bytes, start, end);
        }
        return whole;
    }

    public int encodedBytes() {
        return end - start;
    }

    /** Returns this event, or a copy if it has another time. {@link #whole()} keeps the producer's stamp. */
    public FlatEvent endingAt(long timeNs) {
        if (timeNs == endNs) {
            return this;
        }
        FlatEvent copy = clone();
        copy.endNs = timeNs;
        return copy;
    }

    /** Returns a copy that stays as it is when this object is filled again. */
    @Override
    public FlatEvent clone() {
        try {
            FlatEvent copy = (FlatEvent) super.clone();
            copy.bytes = Arrays.copyOfRange(bytes, start, end);
            copy.start = 0;
            copy.end -= start;
            copy.runOffset -= start;
            copy.phaseNames = phaseNames.clone();
            copy.failures = failures.clone();
            copy.phaseNs = phaseNs.clone();
            copy.allocationCounters = allocationCounters.clone();
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Returns whether a Kafka key is this event's run id. */
    public boolean hasKey(byte @Nullable [] key) {
        if (whole != null) {
            return Arrays.equals(key, run.getBytes(UTF_8));
        }
        return key != null && Arrays.equals(key, 0, key.length, bytes, runOffset, runOffset + runLength);
    }

    /** Returns the sum, which is unknown if either part is. */
    public static long sum(long one, long other) {
        return one == UNKNOWN || other == UNKNOWN ? UNKNOWN : one + other;
    }

    public static long unboxed(@Nullable Long value) {
        return value == null ? UNKNOWN : value;
    }

    public static @Nullable Long boxed(long value) {
        return value == UNKNOWN ? null : value;
    }
}
