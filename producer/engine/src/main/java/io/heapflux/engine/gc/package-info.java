/** Internal: roots, tracing, and the plan that composes the spaces into a collector. */
@NullMarked
package io.heapflux.engine.gc;

import org.jspecify.annotations.NullMarked;
