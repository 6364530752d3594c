/** Two sets of runs, side by side. */
@NullMarked
package io.heapflux.pipeline.compare;

import org.jspecify.annotations.NullMarked;
