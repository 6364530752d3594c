package io.heapflux.engine.gc;

/**
 * What became of the young objects that were alive.
 *
 * @param promotionFailed some were due for promotion and stayed young, because the old generation was full
 */
public record Survival(long copiedBytes, long promotedBytes, boolean promotionFailed) {}
