/** Internal: the spaces, each of which hands out and takes back memory in one way. */
@NullMarked
package io.heapflux.engine.space;

import org.jspecify.annotations.NullMarked;
