package io.heapflux.pipeline.web;

import io.heapflux.schemas.results.ServiceWindow;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The last minutes of each service. When full, it forgets the one that was written to longest ago. */
public final class RecentServices implements Sink<ServiceWindow> {
    private static final int MAX_SERVICES = 1000;

    private final Map<String, RecentWindows> byName = new LinkedHashMap<>();

    @Override
    public void add(ServiceWindow window, long offset, long writtenMs) {
        RecentWindows known = byName.remove(window.getService());
        if (known != null) {
            known.add(window, writtenMs);
        }
        byName.put(window.getService(), known == null ? new RecentWindows(window, writtenMs) : known);
        if (byName.size() > MAX_SERVICES) {
            byName.remove(byName.keySet().iterator().next());
        }
    }

    /** Returns the services for which a window was written within the span. */
    public Map<String, RecentWindows> at(long nowMs) {
        byName.values().removeIf(windows -> windows.expire(nowMs));
        return Collections.unmodifiableMap(byName);
    }
}
