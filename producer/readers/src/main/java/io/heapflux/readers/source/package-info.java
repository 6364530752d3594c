/** Finds the bytes behind a name: files, folders, pipes and archives. Not for applications. */
@NullMarked
package io.heapflux.readers.source;

import org.jspecify.annotations.NullMarked;
