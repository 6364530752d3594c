package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.RunWindow;
import org.jspecify.annotations.Nullable;

/** One run's windows within a range. They are published in order, so one outside the range marks its edge. */
public final class RunHistory implements Sink<RunWindow> {
    private final Timeline timeline = new Timeline(Timeline.MAX_POINTS);
    private final Range range;
    private final Range life;
    private @Nullable RunWindow latest;
    private boolean reachedStart;
    private boolean reachedEnd;

    /** The life is what is known of the run's own start and end. */
    public RunHistory(Range range, Range life) {
        this.range = range;
        this.life = life;
    }

    @Override
    public void add(RunWindow window, long offset, long writtenMs) {
        boolean closed = !window.getProvisional();
        reachedStart |= window.getStartMs() <= Math.max(range.fromMs(), life.fromMs());
        reachedEnd |= window.getEndMs() > life.toMs() || (closed && window.getEndMs() > range.toMs());
        if (range.overlaps(window.getStartMs(), window.getEndMs())) {
            timeline.add(window);
            latest = latest == null || Timeline.supersedes(window, latest) ? window : latest;
        }
    }

    @Override
    public boolean wantsEarlier() {
        return !reachedStart;
    }

    @Override
    public boolean wantsLater() {
        return !reachedEnd;
    }

    public Json toJson() {
        return new Json().put("timeline", timeline.toJson()).put("latest", latest);
    }
}
