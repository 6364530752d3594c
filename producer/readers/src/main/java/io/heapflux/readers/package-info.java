/** Turns GC logs and event logs into events. {@link io.heapflux.readers.Inputs} is the way in. */
@NullMarked
package io.heapflux.readers;

import org.jspecify.annotations.NullMarked;
