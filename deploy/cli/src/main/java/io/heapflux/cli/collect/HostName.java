package io.heapflux.cli.collect;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import org.jspecify.annotations.Nullable;

/** Names the instance after its container or pod, where neither the user nor the log names it. */
final class HostName {
    private static final @Nullable String NAME = System.getenv("HOSTNAME");

    private HostName() {}

    static void fillIn(Event event) {
        RunStart start = event.getStart();
        if (start != null && start.getInstance() == null) {
            start.setInstance(NAME);
        }
    }
}
