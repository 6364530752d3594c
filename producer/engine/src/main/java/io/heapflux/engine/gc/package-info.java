/** Internal: roots, barriers, tracing, and the plans that compose the spaces into collectors. */
@NullMarked
package io.heapflux.engine.gc;

import org.jspecify.annotations.NullMarked;
