/** The GC logs of HotSpot 8 and older. */
@NullMarked
package io.heapflux.readers.legacy;

import org.jspecify.annotations.NullMarked;
