/** The rules that turn events into alerts. Like the statistics, they use no clock, thread or I/O. */
@NullMarked
package io.heapflux.pipeline.diagnosis;

import org.jspecify.annotations.NullMarked;
