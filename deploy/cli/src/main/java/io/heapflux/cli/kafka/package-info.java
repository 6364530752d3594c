/** What the commands need of a Kafka cluster. */
@NullMarked
package io.heapflux.cli.kafka;

import org.jspecify.annotations.NullMarked;
