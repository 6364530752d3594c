/** What is written to standard error, as text or as JSON. */
@NullMarked
package io.heapflux.cli.log;

import org.jspecify.annotations.NullMarked;
