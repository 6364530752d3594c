/** Results as text and JSON. */
@NullMarked
package io.heapflux.pipeline.report;

import org.jspecify.annotations.NullMarked;
