/** What logcat and hilog have in common: their prefixes, their clocks, and many processes in one log. */
@NullMarked
package io.heapflux.readers.device;

import org.jspecify.annotations.NullMarked;
