/** Pure folds over one run's events: no clock, thread or I/O. */
@NullMarked
package io.heapflux.pipeline.stats;

import org.jspecify.annotations.NullMarked;
