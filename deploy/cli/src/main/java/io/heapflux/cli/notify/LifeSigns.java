package io.heapflux.cli.notify;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.cli.group.Place;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What the latest summaries say of which runs are running now, as opposed to being read from a backlog. */
final class LifeSigns {
    /** A run that has been quiet for longer is not known to be there. */
    static final long RECENT_MS = Duration.ofMinutes(5).toMillis();

    private static final int MAX_RUNS = 50_000;

    /** A run's summaries are a minute of its own time apart. */
    private static final long LEAST_STEP_MS = 30_000;

    /**
     * @param aliveMs when it was last known to run, by the job's clock
     * @param leaptMs when its time was last seen to race ahead, by the sender's clock
     */
    private record Sign(long endMs, Place place, long aliveMs, long leaptMs) {}

    /** The run that was heard of longest ago comes first. */
    private final Map<String, Sign> signs = new LinkedHashMap<>();

    void add(RunSummary summary, Place place, long nowMs) {
        long writtenMs = place.writtenMs();
        Sign before = signs.remove(summary.getRun());
        if (!summary.getProvisional() && Backlog.isDate(summary.getEndMs())) {
            return;
        }
        long endMs = requireNonNullElse(summary.getEndMs(), 0L);
        boolean running = summary.getStatus() == RunStatus.running;
        long aliveMs = before == null ? 0 : before.aliveMs;
        long leaptMs = before == null ? 0 : before.leaptMs;
        if (Backlog.isDate(endMs) && endMs <= writtenMs) {
            aliveMs = Math.max(aliveMs, endMs);
        } else if (running) {
            aliveMs = writtenMs;
        }
        if (before != null) {
            long ownMs = endMs - before.endMs;
            long passedMs = writtenMs - before.place.writtenMs();
            // A run whose clock is behind keeps pace with the job's, and a backlog does not.
            if (running && passedMs >= LEAST_STEP_MS && Math.abs(ownMs - passedMs) <= passedMs / 5) {
                aliveMs = writtenMs;
            }
            leaptMs = ownMs >= LEAST_STEP_MS && passedMs < ownMs / 100 ? nowMs : leaptMs;
        }
        signs.put(summary.getRun(), new Sign(endMs, place, aliveMs, leaptMs));
        if (signs.size() > MAX_RUNS) {
            signs.remove(signs.keySet().iterator().next());
        }
    }

    /** Returns where the run's latest summary is, if one has come. */
    Stream<Place> placeOf(String run) {
        return Stream.ofNullable(signs.get(run)).map(Sign::place);
    }

    boolean isAlive(String run, long nowMs) {
        Sign sign = signs.get(run);
        return sign != null && nowMs - sign.aliveMs <= RECENT_MS;
    }

    /** Returns whether the run's time has raced ahead since then, as it does while an old log is read. */
    boolean hasLeapt(String run, long sinceMs) {
        Sign sign = signs.get(run);
        return sign != null && sign.leaptMs > sinceMs;
    }

    /** Returns how far the run's own time has moved on from this one. */
    long timeSince(String run, long ownMs) {
        Sign sign = signs.get(run);
        return sign == null ? 0 : sign.endMs - ownMs;
    }
}
