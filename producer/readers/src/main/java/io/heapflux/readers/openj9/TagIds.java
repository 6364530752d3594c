package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Continuity;

/** Finds the pauses that a run's log lacks. Its ids count tags and not GCs, so their number is an estimate. */
final class TagIds {
    /** Threads write tags out of turn, and a few kinds are not read. */
    private static final int SLACK = 4;

    /** A scavenge's tags. The run's own mean counts if it is higher. */
    private static final int USUAL_TAGS_OF_PAUSE = 12;

    private final Continuity continuity;
    private int seams;
    private long highestId = NONE;
    private long tags;
    private long pauses;
    private long lostPauses;

    TagIds(Continuity continuity) {
        this.continuity = continuity;
    }

    /** Takes a tag's id, and returns whether tags are missing before it. At a seam their pauses count as lost. */
    boolean skipsTo(long id, boolean endsPause) {
        boolean atSeam = seams != continuity.seams();
        seams = continuity.seams();
        if (atSeam) {
            long resumedId = continuity.takeResumedGcId();
            highestId = highestId == NONE && id == 1 ? NONE : Math.max(highestId, resumedId);
        }
        long missing = highestId == NONE || id <= highestId ? 0 : id - highestId - 1;
        if (atSeam && missing > SLACK && missing < Integer.MAX_VALUE) {
            double tagsOfPause = Math.max(USUAL_TAGS_OF_PAUSE, pauses == 0 ? 0 : (double) tags / pauses);
            lostPauses += Math.max(1, Math.round(missing / tagsOfPause));
        }
        tags++;
        pauses += endsPause ? 1 : 0;
        highestId = Math.max(highestId, id);
        continuity.setCountedGcId(highestId);
        return missing > SLACK;
    }

    /** Returns how many pauses were lost since the last call. */
    long takeLostPauses() {
        long lost = lostPauses;
        lostPauses = 0;
        return lost;
    }
}
