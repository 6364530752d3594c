package io.heapflux.cli.metrics;

import java.util.Comparator;

/** A service's claim to a label of its own: how often and how lately it has sent events. */
final class Standing {
    private static final double HALF_LIFE_MS = 10 * 60_000;
    private static final long ESTABLISHED_AFTER_MS = 60_000;

    /** Equals do not take turns, which would make new series at every scrape. */
    private static final double MARGIN = 1.5;

    private final long firstMs;
    private long lastMs;
    private double score;

    Standing(long nowMs) {
        firstMs = nowMs;
        lastMs = nowMs;
    }

    /** Sending often counts for more than sending much at once. */
    void note(double events, long nowMs) {
        score = score(nowMs) + Math.log1p(events);
        lastMs = nowMs;
    }

    double score(long nowMs) {
        return score * Math.pow(0.5, (nowMs - lastMs) / HALF_LIFE_MS);
    }

    boolean isForgotten(long nowMs) {
        return nowMs - lastMs > FleetSeries.EXPIRY_MS;
    }

    /** Returns whether it has been heard more than in one burst. */
    boolean isEstablished() {
        return lastMs - firstMs >= ESTABLISHED_AFTER_MS;
    }

    boolean displaces(Standing holder, long nowMs) {
        return isEstablished() == holder.isEstablished()
                ? score(nowMs) > MARGIN * holder.score(nowMs)
                : isEstablished();
    }

    static Comparator<Standing> weakestFirst(long nowMs) {
        return Comparator.comparing(Standing::isEstablished).thenComparingDouble(standing -> standing.score(nowMs));
    }
}
