package io.heapflux.cli.kafka;

import io.heapflux.schemas.Topic;
import java.util.List;

/**
 * The topics that a command cannot do without. It needs no right on any other.
 *
 * @param createsMissing whether every missing topic of the prefix is created, as far as the rights allow
 */
public record TopicUse(List<Topic<?>> read, List<Topic<?>> written, boolean createsMissing) {
    public static final TopicUse PUBLISHING = new TopicUse(List.of(), List.of(Topic.EVENTS), true);

    /** Changes nothing under the prefix. */
    public static final TopicUse SOURCE_OF_COPY = new TopicUse(List.of(Topic.EVENTS), List.of(), false);

    public static final TopicUse RECOVERY = new TopicUse(List.of(Topic.DEAD_LETTERS), List.of(Topic.EVENTS), false);

    public static final TopicUse JOB = new TopicUse(
            List.of(Topic.EVENTS, Topic.STATE, Topic.SERVICE_SHARES, Topic.SERVICE_STATE, Topic.SCHEMAS),
            Topic.ALL.stream().filter(topic -> !topic.equals(Topic.SCHEMAS)).toList(),
            true);

    public static TopicUse reading(Topic<?> topic) {
        return new TopicUse(List.of(topic), List.of(), true);
    }

    boolean needs(Topic<?> topic) {
        return read.contains(topic) || written.contains(topic);
    }
}
