/** Alerts merged into what a person is told of once. */
@NullMarked
package io.heapflux.pipeline.incident;

import org.jspecify.annotations.NullMarked;
