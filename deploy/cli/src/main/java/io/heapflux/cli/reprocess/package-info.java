/** Stored events, made ready to be processed again. */
@NullMarked
package io.heapflux.cli.reprocess;

import org.jspecify.annotations.NullMarked;
