/** V8's GC traces. */
@NullMarked
package io.heapflux.readers.v8;

import org.jspecify.annotations.NullMarked;
