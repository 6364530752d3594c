/** The stream job: the stages between Kafka topics, exactly once. */
@NullMarked
package io.heapflux.pipeline.job;

import org.jspecify.annotations.NullMarked;
