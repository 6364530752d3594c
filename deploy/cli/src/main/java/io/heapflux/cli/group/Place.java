package io.heapflux.cli.group;

import org.apache.kafka.common.TopicPartition;

/** Where a record is, and when the job wrote it. */
public record Place(TopicPartition partition, long offset, long writtenMs) {}
