/** The job beside its alternatives, on one backlog. */
@NullMarked
package io.heapflux.bench.job;

import org.jspecify.annotations.NullMarked;
