/** What a large fleet asks of real workers: memory, takeover and the latency of alerts. */
@NullMarked
package io.heapflux.bench.fleet;

import org.jspecify.annotations.NullMarked;
