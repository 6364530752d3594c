/** Real brokers and workers as processes on loopback, and the means to watch them. */
@NullMarked
package io.heapflux.bench.rig;

import org.jspecify.annotations.NullMarked;
