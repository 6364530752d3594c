package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.List;

/** One event as the rules see it. One object serves a whole batch. */
@SuppressWarnings("NullAway.Init") // Diagnoses fills it for each event.
public final class Moment {
    final List<Alert> alerts;
    RunIdentity run;
    FlatEvent event;
    RuleSettings settings;
    Stopwatch clock;
    RecentGcs recent;

    /** Events were lost just before this one. */
    boolean afterLoss;

    /** Later events have overtaken this one. */
    boolean late;

    /** It came in order, with a time that is believed, and so may count towards a rate. */
    boolean timed;

    /** What {@link Floors} found. */
    long floorBytes;

    public Moment(List<Alert> alerts) {
        this.alerts = alerts;
    }

    long elapsedMs() {
        return clock.elapsedMs();
    }

    double limit(Threshold threshold) {
        return settings.get(threshold);
    }

    boolean isJvm() {
        return run.runtime().equals(Runtimes.HOTSPOT) || run.runtime().equals(Runtimes.OPENJ9);
    }

    boolean isCollectionInOrder() {
        return event.body == Body.COLLECTION && !late;
    }
}
