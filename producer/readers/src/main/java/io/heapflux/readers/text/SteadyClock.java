package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

/**
 * Gives times whose intervals are those of a process's uptime, counted on from the first date. While the dates keep in
 * step with the uptime they are used, so that the times do not drift from the wall clock over weeks. Whatever else the
 * wall clock does is taken out by a correction.
 */
public final class SteadyClock {
    /** Both stamps are cut to milliseconds, and are read one after the other. */
    private static final long JITTER_NS = 10_000_000;

    /** Two clocks can drift apart by one part in this many. */
    private static final long DRIFT = 5000;

    private long lastNs = NONE;
    private long lastUptimeNs;
    private long correctionNs;

    /** Returns the time of a moment, or {@code NONE} if it cannot be told. Either stamp may be {@code NONE}. */
    public long timeNs(long dateNs, long uptimeNs) {
        if (uptimeNs != NONE && lastNs != NONE) {
            long intervalNs = uptimeNs - lastUptimeNs;
            lastNs = dateNs == NONE ? lastNs + intervalNs : corrected(dateNs, intervalNs);
        } else if (dateNs == NONE) {
            return NONE;
        } else if (uptimeNs == NONE) {
            return dateNs + correctionNs;
        } else {
            lastNs = dateNs + correctionNs;
        }
        lastUptimeNs = uptimeNs;
        return lastNs;
    }

    /** Says that the next uptime does not count on from the last, so the next date is taken at its word. */
    public void loseUptime() {
        lastNs = NONE;
    }

    /** Returns what is now added to the dates. */
    public long correctionNs() {
        return correctionNs;
    }

    private long corrected(long dateNs, long intervalNs) {
        long neededNs = lastNs + intervalNs - dateNs;
        if (Math.abs(neededNs - correctionNs) > JITTER_NS + Math.abs(intervalNs) / DRIFT) {
            // A wrong field, a change of zone and the way back from a misdated line are whole seconds but for jitter.
            long wholeNs = Math.floorDiv(neededNs + Numbers.BILLION / 2, Numbers.BILLION) * Numbers.BILLION;
            correctionNs = Math.abs(neededNs - wholeNs) <= JITTER_NS ? wholeNs : neededNs;
        }
        return dateNs + correctionNs;
    }
}
