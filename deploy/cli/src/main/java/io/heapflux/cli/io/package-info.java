/** What the commands need of the process: its streams, files and signals. */
@NullMarked
package io.heapflux.cli.io;

import org.jspecify.annotations.NullMarked;
