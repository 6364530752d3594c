package io.heapflux.pipeline.stats;

import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.state.ServiceShare;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers what a run's provisional windows gave to its service, so that a revision gives only the difference. */
final class SharedWindows {
    /** The open window and that of a held event are all that can be revised. The rest were of wrong clocks. */
    private static final int MAX_REMEMBERED = 4;

    private final List<ServiceShare> provisional;

    SharedWindows(List<ServiceShare> state) {
        provisional = new ArrayList<>(state);
    }

    void publish(RunIdentity run, RunWindow window, Counters sums, DurationStats pauses, Results out) {
        out.windows().add(window);
        if (window.getEvents() == 0 || Boolean.TRUE.equals(window.getImported())) {
            return;
        }
        ServiceSums share = new ServiceSums(window, sums, pauses, run.isReprocessed());
        ServiceShare earlier = provisional.isEmpty() ? null : forget(window.getStartMs());
        ServiceShare whole = earlier != null || window.getProvisional() ? share.toShare() : null;
        if (whole != null && window.getProvisional()) {
            provisional.add(whole);
            if (provisional.size() > MAX_REMEMBERED) {
                provisional.remove(0);
            }
        }
        if (earlier == null) {
            out.shares().add(share);
        } else if (!earlier.equals(whole)) {
            share.remove(new ServiceSums(earlier));
            out.shares().add(share);
        }
    }

    private @Nullable ServiceShare forget(long startMs) {
        for (int i = 0; i < provisional.size(); i++) {
            if (provisional.get(i).getStartMs() == startMs) {
                return provisional.remove(i);
            }
        }
        return null;
    }

    List<ServiceShare> toState() {
        return List.copyOf(provisional);
    }
}
