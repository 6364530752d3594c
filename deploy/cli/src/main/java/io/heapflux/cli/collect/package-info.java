/** The sidecar: takes events from running processes to Kafka. */
@NullMarked
package io.heapflux.cli.collect;

import org.jspecify.annotations.NullMarked;
