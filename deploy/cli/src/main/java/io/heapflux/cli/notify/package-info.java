/** Tells Alertmanager and webhooks of incidents. */
@NullMarked
package io.heapflux.cli.notify;

import org.jspecify.annotations.NullMarked;
