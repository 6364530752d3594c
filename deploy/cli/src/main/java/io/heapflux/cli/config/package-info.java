/** The configuration file. */
@NullMarked
package io.heapflux.cli.config;

import org.jspecify.annotations.NullMarked;
