/** What all text logs share: lines, container wrappers, run ids and notes. For dialects, not for applications. */
@NullMarked
package io.heapflux.readers.text;

import org.jspecify.annotations.NullMarked;
