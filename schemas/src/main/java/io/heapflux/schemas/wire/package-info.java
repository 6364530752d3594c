/** Records as bytes: the two framings of topics, the schema registry, and the decoding of events. */
@NullMarked
package io.heapflux.schemas.wire;

import org.jspecify.annotations.NullMarked;
