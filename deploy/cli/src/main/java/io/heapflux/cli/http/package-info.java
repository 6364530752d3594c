/** A worker's probes and metrics. */
@NullMarked
package io.heapflux.cli.http;

import org.jspecify.annotations.NullMarked;
