/** The GC log of a GraalVM native image. */
@NullMarked
package io.heapflux.readers.graal;

import org.jspecify.annotations.NullMarked;
