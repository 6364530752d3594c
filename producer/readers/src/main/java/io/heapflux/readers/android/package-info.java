/** ART's lines in logcat and in ANR traces. */
@NullMarked
package io.heapflux.readers.android;

import org.jspecify.annotations.NullMarked;
