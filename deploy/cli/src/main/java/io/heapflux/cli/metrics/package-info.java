/** The fleet's figures for Prometheus. */
@NullMarked
package io.heapflux.cli.metrics;

import org.jspecify.annotations.NullMarked;
