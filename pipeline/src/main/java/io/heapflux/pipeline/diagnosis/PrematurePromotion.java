package io.heapflux.pipeline.diagnosis;

import static io.heapflux.schemas.wire.FlatEvent.UNKNOWN;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.wire.FlatEvent;

/** Much of the young generation is promoted only to die in the old one. What stays alive, as in a cache or a leak, does not count. */
final class PrematurePromotion extends Diagnosis {
    private static final int LEAST_FLOORS = 3;
    private static final int LEAST_YOUNG = 10;
    private static final long LEAST_MS = 30_000;
    private static final long CALM_MS = 300_000;

    // A stretch begins at a floor. While the condition is open, only what is promoted matters, and it begins anywhere.
    private long firstFloorBytes = UNKNOWN;
    private long startMs;
    private int floors;
    private long young;
    private long youngBytes;
    private long promotedBytes;

    PrematurePromotion() {
        super(Rule.PREMATURE_PROMOTION);
    }

    @Override
    void see(Moment now) {
        if (!now.isCollectionInOrder()) {
            return;
        }
        FlatEvent gc = now.event;
        long beforeBytes = gc.youngUsedBeforeBytes > 0 ? gc.youngUsedBeforeBytes : gc.youngCommittedBeforeBytes;
        if (gc.kind == GcKind.young && beforeBytes > 0 && gc.promotedBytes != UNKNOWN) {
            young++;
            youngBytes += beforeBytes;
            promotedBytes += gc.promotedBytes;
        }
        if (isOpen()) {
            follow(now);
        } else if (now.floorBytes != UNKNOWN) {
            judge(now);
        }
    }

    private void judge(Moment now) {
        if (firstFloorBytes == UNKNOWN) {
            restart(now);
        } else if (++floors >= LEAST_FLOORS && hasLasted(now, LEAST_MS)) {
            double died =
                    Math.min(1, (promotedBytes - Math.max(0, now.floorBytes - firstFloorBytes)) / (double) youngBytes);
            if (died >= now.limit(Threshold.PROMOTION_SHARE)) {
                open(
                        now,
                        startMs,
                        "Over " + young + " young collections, " + Units.percent(died)
                                + " of the young generation was promoted only to die in the old one",
                        new Figure("promoted and soon dead", died, FigureUnit.share),
                        new Figure("promoted", (double) promotedBytes, FigureUnit.bytes),
                        new Figure("collections of the old generation", (double) floors, FigureUnit.count));
            }
            restart(now);
        }
    }

    private void follow(Moment now) {
        if (hasLasted(now, CALM_MS)) {
            double promoted = promotedBytes / (double) youngBytes;
            if (promoted < now.limit(Threshold.PROMOTION_SHARE) / 2) {
                resolve(
                        now,
                        "Promotion has fallen to " + Units.percent(promoted) + " of the young generation",
                        new Figure("share promoted", promoted, FigureUnit.share));
            }
            restart(now);
        }
    }

    private boolean hasLasted(Moment now, long leastMs) {
        return young >= LEAST_YOUNG && youngBytes > 0 && (!now.clock.hasTime() || now.elapsedMs() - startMs >= leastMs);
    }

    private void restart(Moment now) {
        firstFloorBytes = now.floorBytes;
        startMs = now.elapsedMs();
        floors = 0;
        young = 0;
        youngBytes = 0;
        promotedBytes = 0;
    }

    @Override
    void keepOwn(Slots slots) {
        firstFloorBytes = slots.keep(firstFloorBytes);
        startMs = slots.keep(startMs);
        floors = slots.keep(floors);
        young = slots.keep(young);
        youngBytes = slots.keep(youngBytes);
        promotedBytes = slots.keep(promotedBytes);
    }
}
