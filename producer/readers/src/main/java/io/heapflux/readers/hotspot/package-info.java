/** The dialect of HotSpot's unified logging, {@code -Xlog:gc}. */
@NullMarked
package io.heapflux.readers.hotspot;

import org.jspecify.annotations.NullMarked;
