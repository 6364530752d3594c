package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.stats.Windows;
import io.heapflux.schemas.wire.FlatEvent.Body;

/** Collections come far more often than they used to in this run, for several windows in a row. */
final class GcStorm extends Diagnosis {
    private static final int WINDOWS_PER_MINUTE = 6;
    private static final int STORMY_WINDOWS = 3;
    private static final int LEAST_HISTORY = 12;
    /** The usual rate follows about the last hour, so a lasting change of load becomes the new normal. */
    private static final int MOST_HISTORY = 360;

    private long window;
    private long collections;
    private boolean incomplete;
    private long history;
    private double usual;
    private int streak;
    private long streakCollections;

    GcStorm() {
        super(Rule.GC_STORM);
    }

    @Override
    void see(Moment now) {
        incomplete |= now.afterLoss;
        if (!now.timed || now.run.isFiltered()) {
            return;
        }
        long current = now.elapsedMs() / Windows.LENGTH_MS;
        if (current > window) {
            close(now);
            long empty = current - window - 1;
            if (empty > 0) {
                streak = 0;
                learn(0, now.afterLoss ? 0 : empty);
            }
            window = current;
            collections = 0;
            incomplete = now.afterLoss;
            if (isCalm(now, Threshold.STORM_CLEAR)) {
                resolve(now, "Collections have been near their usual rate for " + calmFor(now));
            }
        }
        collections += now.event.body == Body.COLLECTION ? 1 : 0;
    }

    /** The silence that a wrong clock made up would make any rate look like a storm. */
    void forgetUsualRate() {
        history = 0;
    }

    private void close(Moment now) {
        double limit = Math.max(
                usual * now.limit(Threshold.STORM_FACTOR), now.limit(Threshold.STORM_RATE) / WINDOWS_PER_MINUTE);
        if (history < LEAST_HISTORY || collections < (isOpen() ? limit * 2 / 3 : limit)) {
            streak = 0;
            learn((double) collections, incomplete ? 0 : 1);
            return;
        }
        streakCollections = collections + (streak++ == 0 ? 0 : streakCollections);
        if (isOpen()) {
            hold(now);
            usual += (collections - usual) / MOST_HISTORY;
        } else if (streak >= STORMY_WINDOWS) {
            double perMinute = streakCollections * WINDOWS_PER_MINUTE / (double) streak;
            open(
                    now,
                    (window + 1 - streak) * Windows.LENGTH_MS,
                    "Collections ran " + Units.rounded(perMinute) + " times a minute for "
                            + Units.millis((double) (streak * Windows.LENGTH_MS)) + ", where "
                            + Units.rounded(Math.round(usual * WINDOWS_PER_MINUTE * 10) / 10.0)
                            + " is usual for this run",
                    new Figure("collections", perMinute, FigureUnit.perMinute),
                    new Figure("usual rate", usual * WINDOWS_PER_MINUTE, FigureUnit.perMinute));
        }
    }

    private void learn(double count, long windows) {
        if (windows > 0) {
            history = Math.min(MOST_HISTORY, history + windows);
            usual += (count - usual) * Math.min(1, windows / (double) history);
        }
    }

    @Override
    void keepOwn(Slots slots) {
        window = slots.keep(window);
        collections = slots.keep(collections);
        incomplete = slots.keep(incomplete);
        history = slots.keep(history);
        usual = slots.keep(usual);
        streak = slots.keep(streak);
        streakCollections = slots.keep(streakCollections);
    }
}
