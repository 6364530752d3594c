/** The statistics that both a heap and the pipeline answer, written once. */
@NullMarked
package io.heapflux.schemas.stats;

import org.jspecify.annotations.NullMarked;
