/** A real single-node Kafka inside this process. */
@NullMarked
package io.heapflux.broker;

import org.jspecify.annotations.NullMarked;
