/** The baselines: the same work as Kafka Streams jobs. */
@NullMarked
package io.heapflux.bench.streams;

import org.jspecify.annotations.NullMarked;
