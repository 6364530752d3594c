package io.heapflux.readers.device;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runs that are alive in a device's log, one for each process. */
public final class DeviceRuns {
    /** What tells processes apart. The name does so only in a layout without ids. */
    public record Key(long pid, @Nullable String name) {}

    private static final int MAX_LIVE = 1024;
    /** Lines are not quite in order, but a device's uptime falls back further only when it has restarted. */
    private static final long MAX_STEP_BACK_NS = 60_000_000_000L;

    private static final class Run {
        final RunWriter writer;

        @Nullable
        String name;

        long lastUptimeNs = NONE;

        Run(RunWriter writer, @Nullable String name) {
            this.writer = writer;
            this.name = name;
        }
    }

    private final LogContext context;
    private final DeviceLines lines;
    private final Map<String, Integer> ids = new HashMap<>();
    private final Map<Key, Run> live = new LinkedHashMap<>(16, 0.75f, true);

    public DeviceRuns(LogContext context, DeviceLines lines) {
        this.lines = lines;
        this.context = context;
    }

    public RunId newId() {
        return new RunId(ids);
    }

    /** Returns the process's run, unless it has none or the name or the uptime shows that its id was used again. */
    public @Nullable RunWriter find(Key key, @Nullable String name, long timeNs) {
        long uptimeNs = lines.hasOnlyUptime() ? timeNs : NONE;
        Run run = live.get(key);
        if (run == null) {
            return null;
        }
        boolean renamed = name != null && run.name != null && !name.endsWith(run.name) && !run.name.endsWith(name);
        if (renamed
                || (uptimeNs != NONE && run.lastUptimeNs != NONE && uptimeNs < run.lastUptimeNs - MAX_STEP_BACK_NS)) {
            end(key, "another run began", NONE);
            return null;
        }
        run.name = run.name == null ? name : run.name;
        run.lastUptimeNs = uptimeNs;
        return run.writer;
    }

    /** Starts a run whose first record ended at {@code endNs} and took {@code durationNs}. */
    public RunWriter start(
            Key key, @Nullable String name, RunId id, RunWriter.Facts facts, long endNs, long durationNs) {
        if (live.size() == MAX_LIVE) {
            end(live.keySet().iterator().next(), "silent for longer than " + MAX_LIVE + " other processes", NONE);
        }
        long startNs = endNs == NONE ? NONE : Math.max(0, endNs - durationNs);
        Run run = new Run(RunWriter.start(context, id.claim(), facts, startNs), name);
        run.lastUptimeNs = lines.hasOnlyUptime() ? endNs : NONE;
        live.put(key, run);
        return run.writer;
    }

    public void end(Key key, String reason, long timeNs) {
        Run run = live.remove(key);
        if (run != null) {
            run.writer.end(reason, timeNs);
        }
    }

    public boolean hasStartedAny() {
        return !ids.isEmpty();
    }

    /** Returns a process id as a run's instance. */
    public static @Nullable String instance(long pid) {
        return pid == NONE ? null : Long.toString(pid);
    }
}
