package io.heapflux.pipeline.job;

import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sorts a lane's failures into those that a recovery mends and those that end the job. */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private String lastReported = "";

    void reportOrThrow(KafkaException failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof FencedInstanceIdException) {
                throw new JobException("another worker has started with the same --member-id", cause);
            }
            // The first covers authentication, authorisation and unsupported broker versions.
            if (cause instanceof InvalidConfigurationException
                    || cause instanceof ConfigException
                    || cause instanceof RecordTooLargeException
                    || cause instanceof InterruptException) {
                throw new JobException("Kafka refused the job: " + cause.getMessage(), failure);
            }
            root = cause;
        }
        String message = String.valueOf(root.getMessage());
        if (root instanceof CommitFailedException) {
            LOG.debug("The group changed during a transaction; restoring from the last commit.");
        } else if (!message.equals(lastReported)) {
            LOG.warn("Restoring from the last commit after a Kafka failure: {}", message);
            lastReported = message;
        }
    }

    static boolean isFencedMember(JobException failure) {
        return failure.getCause() instanceof FencedInstanceIdException;
    }

    void clear() {
        lastReported = "";
    }
}
