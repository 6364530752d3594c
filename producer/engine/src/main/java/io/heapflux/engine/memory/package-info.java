/** Internal: addresses, regions, the object layout and side tables. Callers pass valid addresses. */
@NullMarked
package io.heapflux.engine.memory;

import org.jspecify.annotations.NullMarked;
