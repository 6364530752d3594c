/** JFR recordings, as files and as they grow. */
@NullMarked
package io.heapflux.readers.jfr;

import org.jspecify.annotations.NullMarked;
