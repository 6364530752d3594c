/** Seeded applications that run on the engine's public API. */
@NullMarked
package io.heapflux.engine.workload;

import org.jspecify.annotations.NullMarked;
