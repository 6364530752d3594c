package io.heapflux.pipeline.job;

import org.jspecify.annotations.Nullable;

/**
 * What folding a partition depends on besides its records. A checkpoint holds the terms, and new ones are committed
 * with a checkpoint, so that a restore folds each record again as it was folded before.
 *
 * @param inputTopicId null if the broker gives none
 */
record Terms(@Nullable String inputTopicId, long memoryLimitBytes, boolean withRegistry) {
    /** Returns whether two ids are known to be of different topics. */
    static boolean differ(@Nullable String topicId, @Nullable String other) {
        return topicId != null && other != null && !topicId.isEmpty() && !topicId.equals(other);
    }
}
