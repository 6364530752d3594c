package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.ServiceWindow;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The last minutes of each service. When full, it forgets the one that was written to longest ago. */
public final class RecentServices implements Sink<ServiceWindow> {
    public static final long SPAN_MS = 15 * 60_000;

    private static final int MAX_SERVICES = 1000;

    private final Map<String, ServiceHistory> byName = new LinkedHashMap<>();

    @Override
    public void add(ServiceWindow window, long offset, long writtenMs) {
        ServiceHistory known = byName.remove(window.getService());
        ServiceHistory history = known == null ? new ServiceHistory(Range.ALL, SPAN_MS) : known;
        history.add(window, offset, writtenMs);
        byName.put(window.getService(), history);
        if (byName.size() > MAX_SERVICES) {
            byName.remove(byName.keySet().iterator().next());
        }
    }

    /** Returns the services that had a window within the span. */
    public Map<String, ServiceHistory> at(long nowMs) {
        byName.values().removeIf(history -> history.writtenMs() < nowMs - SPAN_MS);
        return Collections.unmodifiableMap(byName);
    }
}
