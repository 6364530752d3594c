/** OpenJ9's and IBM's verbosegc XML. */
@NullMarked
package io.heapflux.readers.openj9;

import org.jspecify.annotations.NullMarked;
