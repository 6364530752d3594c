/** Records as bytes: single-object framing for topics, and the decoding of events. */
@NullMarked
package io.heapflux.schemas.wire;

import org.jspecify.annotations.NullMarked;
