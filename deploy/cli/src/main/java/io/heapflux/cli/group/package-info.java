/** Reading that the workers share through a consumer group, and that one takes over from another. */
@NullMarked
package io.heapflux.cli.group;

import org.jspecify.annotations.NullMarked;
