/** Benchmarks. They run from the project's root, and compare as ratios of alternating runs. */
@NullMarked
package io.heapflux.bench;

import org.jspecify.annotations.NullMarked;
