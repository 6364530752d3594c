/** Ark's lines in hilog. */
@NullMarked
package io.heapflux.readers.ark;

import org.jspecify.annotations.NullMarked;
