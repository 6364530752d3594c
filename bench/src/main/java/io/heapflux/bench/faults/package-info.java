/** The fault campaign: the job's committed output under faults, against a replay of its input. */
@NullMarked
package io.heapflux.bench.faults;

import org.jspecify.annotations.NullMarked;
