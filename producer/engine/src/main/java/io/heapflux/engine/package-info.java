/** An embeddable garbage-collected heap that reports what it does. Start at {@link io.heapflux.engine.Heap}. */
@NullMarked
package io.heapflux.engine;

import org.jspecify.annotations.NullMarked;
