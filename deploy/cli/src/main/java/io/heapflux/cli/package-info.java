/** The commands. */
@NullMarked
package io.heapflux.cli;

import org.jspecify.annotations.NullMarked;
