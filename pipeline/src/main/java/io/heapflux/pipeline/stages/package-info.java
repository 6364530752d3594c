/** The Reactor stages, which the job and replay share. */
@NullMarked
package io.heapflux.pipeline.stages;

import org.jspecify.annotations.NullMarked;
