/** The names that producers, the job and downstream programs share. */
@NullMarked
package io.heapflux.schemas;

import org.jspecify.annotations.NullMarked;
