package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.ArrayList;
import java.util.List;

/**
 * The floor after collection rises steadily. While a cache warms up it does just the same, so the rule waits: the further
 * off exhaustion is, the longer the rise must have lasted.
 */
final class Leak extends Diagnosis {
    /** A heap this full is in danger however briefly it has grown, and a level floor there is no recovery. */
    private static final double NEARLY_FULL = 0.8;
    /** A heap of unknown limit is taken to have room for this many times its floor. */
    private static final int ASSUMED_ROOM = 4;
    /** That is a mere guess, so such a rise must also outlast any usual start-up: this many times the patience. */
    private static final int PATIENCES_WITHOUT_LIMIT = 16;

    /** Anything quicker is a spike of load. */
    private static final long LEAST_MS = 5000;

    private static final double LEAST_GROWTH_BYTES = 8 << 20;
    /** Load comes and goes with the day, so yesterday's highest floor is still no news. */
    private static final double PEAK_FADES_MS = 3 * 86_400_000.0;
    /** A rise that lasts to the end of a run never levelled off, and needs to be only this long and this near to exhaustion. */
    private static final long LEAST_AT_END_MS = 15_000;

    private static final int LENGTHS_AHEAD_AT_END = 10;

    private final Envelope envelope = new Envelope();
    /** The elapsed time or, in a log without time, the number of collections. */
    private long time;

    private long peakBytes;
    private long peakTime;
    private long committedBytes;
    private long committedSince;

    // Of the open condition.
    private long halfwayBytes;
    private long stepBytes;
    private long highBytes;
    private long highTime;
    private long levelFor;

    Leak() {
        super(Rule.LEAK);
    }

    @Override
    void see(Moment now) {
        FlatEvent event = now.event;
        if (event.body == Body.END && !isOpen()) {
            judge(now, true);
        }
        boolean isFloor = now.floorBytes != UNKNOWN;
        if (!isFloor
                && !(now.isCollectionInOrder() && event.usedAfterBytes != UNKNOWN && event.kind != GcKind.shared)) {
            return;
        }
        time = now.clock.hasTime() ? now.elapsedMs() : time + 1;
        if (event.committedAfterBytes > committedBytes * 1.05) {
            committedBytes = event.committedAfterBytes;
            committedSince = time;
        }
        long bytes = isFloor ? now.floorBytes : event.usedAfterBytes;
        if (isFloor) {
            peakBytes = Math.max(
                    bytes,
                    peakBytes
                            - (long) ((peakBytes - bytes) * Math.min(1, Math.max(0, time - peakTime) / PEAK_FADES_MS)));
            peakTime = time;
        }
        envelope.add(time, bytes, peakBytes, isFloor);
        if (isOpen()) {
            follow(now, bytes, isFloor);
        } else if (isFloor) {
            judge(now, false);
        }
    }

    private void judge(Moment now, boolean atEnd) {
        for (int first = 0; first < envelope.confirmed() - 1; first++) {
            long floorBytes = envelope.bytes(envelope.confirmed() - 1);
            long limitBytes = limitBytes(now, envelope.time(first), floorBytes);
            double roomBytes = (double) (limitBytes > 0 ? limitBytes : ASSUMED_ROOM * floorBytes);
            boolean nearlyFull = floorBytes >= NEARLY_FULL * roomBytes;
            double leastBytes = Math.max(LEAST_GROWTH_BYTES, now.limit(Threshold.LEAK_GROWTH) * roomBytes);
            Rise rise = Rise.of(envelope, first, leastBytes, nearlyFull);
            double leastMs =
                    limitBytes > 0 || atEnd ? LEAST_MS : PATIENCES_WITHOUT_LIMIT * now.limit(Threshold.LEAK_PATIENCE);
            if (rise != null
                    && (rise.length() >= leastMs || !now.clock.hasTime())
                    && (nearlyFull || (now.clock.hasTime() && isNear(now, rise, rise.timeTo(roomBytes), atEnd)))) {
                raise(now, rise, limitBytes);
                return;
            }
        }
    }

    /** A JVM that is this full and yet has long stopped committing more is taken to be at its limit. */
    private long limitBytes(Moment now, long start, long floorBytes) {
        boolean settled = now.isJvm()
                && time - committedSince >= (time - start) / 3
                && floorBytes >= HeapExhaustion.FULL * committedBytes;
        return now.run.maxHeapBytes() > 0 ? now.run.maxHeapBytes() : settled ? committedBytes : UNKNOWN;
    }

    private boolean isNear(Moment now, Rise rise, double leftMs, boolean atEnd) {
        double lengthsAhead = rise.length() / now.limit(Threshold.LEAK_PATIENCE);
        if (atEnd) {
            long sinceMs = now.elapsedMs() - rise.start() - rise.length();
            long furtherBytes = envelope.bytes(envelope.size() - 1) - rise.toBytes();
            boolean wentOn = sinceMs <= rise.length() / 8
                    || (sinceMs <= rise.length() && furtherBytes >= rise.rate() * sinceMs / 2);
            lengthsAhead = wentOn && rise.length() >= LEAST_AT_END_MS ? LENGTHS_AHEAD_AT_END : 0;
        }
        return leftMs <= Math.min(now.limit(Threshold.LEAK_HORIZON), lengthsAhead * rise.length());
    }

    private void raise(Moment now, Rise rise, long limitBytes) {
        List<Figure> figures = new ArrayList<>(List.of(
                new Figure("floor after GC", (double) rise.toBytes(), FigureUnit.bytes),
                new Figure("floor at first", (double) rise.fromBytes(), FigureUnit.bytes)));
        String message = "The heap in use after collection rose steadily from " + Units.bytes((double) rise.fromBytes())
                + " to " + Units.bytes((double) rise.toBytes());
        if (now.clock.hasTime()) {
            figures.add(new Figure("growth", rise.rate() * 1000, FigureUnit.bytesPerSecond));
            message += " in " + Units.millis((double) rise.length());
            if (limitBytes > 0) {
                double leftMs = rise.timeTo((double) limitBytes);
                figures.add(new Figure("time to exhaustion", leftMs, FigureUnit.ms));
                message += ", and at that rate exhausts the " + Units.bytes((double) limitBytes)
                        + (now.run.maxHeapBytes() > 0 ? " heap" : " now committed") + " in about "
                        + Units.millis(leftMs);
            }
        }
        open(now, rise.start(), message, figures.toArray(Figure[]::new));
        halfwayBytes = (rise.fromBytes() + rise.toBytes()) / 2;
        stepBytes = (rise.toBytes() - rise.fromBytes()) / 8;
        highBytes = rise.toBytes();
        highTime = time;
        levelFor = Math.max(rise.length(), now.clock.hasTime() ? LastMinute.MINUTE_MS : 0);
    }

    /** Any collection can show that the live bytes have not grown, but only a floor that they have. */
    private void follow(Moment now, long bytes, boolean isFloor) {
        if (bytes > highBytes + stepBytes) {
            if (isFloor) {
                highBytes = bytes;
                highTime = time;
            }
            return;
        }
        long limitBytes = limitBytes(now, highTime, bytes);
        boolean level = time - highTime >= levelFor && (limitBytes <= 0 || bytes < NEARLY_FULL * limitBytes);
        if (level || bytes < halfwayBytes) {
            resolve(
                    now,
                    "The heap in use after collection "
                            + (bytes < halfwayBytes ? "fell back to " : "has levelled off at ")
                            + Units.bytes((double) bytes),
                    new Figure("floor after GC", (double) bytes, FigureUnit.bytes));
            envelope.clear();
        }
    }

    @Override
    void keepOwn(Slots slots) {
        envelope.keep(slots);
        time = slots.keep(time);
        peakBytes = slots.keep(peakBytes);
        peakTime = slots.keep(peakTime);
        committedBytes = slots.keep(committedBytes);
        committedSince = slots.keep(committedSince);
        halfwayBytes = slots.keep(halfwayBytes);
        stepBytes = slots.keep(stepBytes);
        highBytes = slots.keep(highBytes);
        highTime = slots.keep(highTime);
        levelFor = slots.keep(levelFor);
    }
}
