/** Event logs, which are ordinary Avro container files. */
@NullMarked
package io.heapflux.schemas.log;

import org.jspecify.annotations.NullMarked;
