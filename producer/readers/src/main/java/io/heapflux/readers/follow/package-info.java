/** Reads text logs as they are written. */
@NullMarked
package io.heapflux.readers.follow;

import org.jspecify.annotations.NullMarked;
