package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

/** What the readers of one log, and whoever feeds them its lines, tell each other about breaks in it. */
public final class Continuity {
    private int seams;
    private long countedGcId = NONE;
    private long resumedGcId = NONE;
    private long lagNs;
    private long lineDateNs = NONE;
    private boolean mixed;

    /** Says that lines may be missing before the next one, as between two rotated parts. */
    public void addSeam() {
        seams++;
    }

    /** Returns how many seams there have been, by which a reader notices a new one. */
    public int seams() {
        return seams;
    }

    /** Returns the date that the wrapper of the current line gives it, or {@code NONE}. */
    public long lineDateNs() {
        return lineDateNs;
    }

    public void setLineDateNs(long dateNs) {
        lineDateNs = dateNs;
    }

    /** Says that the log holds the lines of several processes, so that no one GC id or lag describes it. */
    public void setMixed() {
        mixed = true;
    }

    /** Returns the GC id up to which the latest run's GCs were sent or counted as lost. */
    public long countedGcId() {
        return mixed ? NONE : countedGcId;
    }

    public void setCountedGcId(long gcId) {
        countedGcId = gcId;
    }

    /** Says how far a reader before this one had counted the GCs of the run that goes on here. */
    public void resumeAfter(long gcId) {
        countedGcId = gcId;
        resumedGcId = gcId;
        addSeam();
    }

    /** Returns that id to the first run that asks. */
    public long takeResumedGcId() {
        long gcId = resumedGcId;
        resumedGcId = NONE;
        return mixed ? NONE : gcId;
    }

    /** Returns how far the latest date is ahead of its run's time, as after the machine was suspended. */
    public long lagNs() {
        return mixed ? 0 : lagNs;
    }

    void setLagNs(long lagNs) {
        this.lagNs = lagNs;
    }
}
