/** Sends events to Kafka. */
@NullMarked
package io.heapflux.publisher;

import org.jspecify.annotations.NullMarked;
