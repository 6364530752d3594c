package io.heapflux.readers.device;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.TextCache;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says of each line of a device's log who wrote it and when. What is unknown is {@code NONE}. */
public final class DeviceLines {
    private static final Pattern PROCESS_NAME = Pattern.compile("(?!.*\\.\\.)[\\w.:]*[A-Za-z][\\w.:]*");
    private static final Set<String> RUNTIME_TAGS =
            Set.of("art", "zygote", "zygote64", "app_process", "app_process32", "app_process64", "ArkCompiler");

    private final LogContext context;
    private final DevicePrefix prefix = new DevicePrefix();
    private final TextCache<String> names = new TextCache<>(DeviceLines::processName);
    private final DeviceClock clock;
    /** Parts of a rotated log are first probed without options, so positions must not depend on those. */
    private final DeviceClock positionClock = new DeviceClock(null, 0, null);

    private final boolean datedByWrapper;

    private boolean prefixed;
    private boolean belowHeader;
    private @Nullable String headerName;
    private long pid = NONE;
    private long tid = NONE;
    private long timeNs = NONE;
    private boolean yearAssumed;
    private boolean uptimeOnly;
    private long firstPositionNs = NONE;
    private long lastPositionNs = NONE;

    public DeviceLines(LogContext context) {
        this.context = context;
        clock = new DeviceClock(
                context.options().startTime(),
                context.uptimeOriginNs(),
                context.followed() ? Clock.system(ZoneId.systemDefault()) : null);
        // The parser is made at the first GC line.
        long wrapperNs = context.continuity().lineDateNs();
        datedByWrapper = wrapperNs != NONE && context.options().startTime() == null;
        if (datedByWrapper) {
            clock.beginNear(wrapperNs);
        }
    }

    /** Moves on to this line, and returns where its message begins. */
    public int read(Line line) {
        prefixed = prefix.locate(line);
        if (!prefixed && belowHeader) {
            return prefix.message;
        }
        belowHeader = false;
        pid = prefix.pid;
        tid = prefix.tid;
        timeNs = prefixed ? clock.timeOf(prefix.stamp) : NONE;
        if (timeNs != NONE) {
            yearAssumed = !prefix.stamp.isSeconds && prefix.stamp.year == DeviceStamp.ABSENT;
            lastPositionNs = positionClock.timeOf(prefix.stamp);
            uptimeOnly = lastPositionNs < DeviceClock.LEAST_EPOCH_NS && prefix.stamp.isSeconds;
            firstPositionNs = firstPositionNs == NONE ? lastPositionNs : firstPositionNs;
        }
        if (timeNs == NONE) {
            timeNs = line.dateNs();
        }
        if (prefix.isHeader) {
            headerName = name(line);
            belowHeader = true;
        }
        return prefix.message;
    }

    /** Returns false for a line that may be the continuation of the one before. */
    public boolean isAttributed() {
        return prefixed || belowHeader;
    }

    public long pid() {
        return pid;
    }

    public long tid() {
        return tid;
    }

    public long timeNs() {
        return timeNs;
    }

    /** Returns whether the latest stamp counts from the device's start. */
    boolean hasOnlyUptime() {
        return uptimeOnly;
    }

    /** Returns the process's name, from the package column or else from the tag, which holds only its end. */
    public @Nullable String name(Line line) {
        if (belowHeader) {
            return headerName;
        }
        String name = names.get(line, prefix.packageStart, prefix.packageEnd);
        name = name.isEmpty() ? names.get(line, prefix.tagStart, prefix.tagEnd) : name;
        return name.isEmpty() ? null : name;
    }

    /** hilog's tag is {@code domain/tag} or {@code domain/process/tag}. Returns the empty string for no name. */
    private static String processName(String column) {
        int first = column.indexOf('/');
        String name = first < 0 ? column : column.substring(first + 1, Math.max(first + 1, column.lastIndexOf('/')));
        return PROCESS_NAME.matcher(name).matches() && !RUNTIME_TAGS.contains(name) ? name : "";
    }

    /** Tells the user what this line's prefix lacks, and the command whose layout has it. */
    public void noteBlindSpots(String betterCommand) {
        boolean anchored = context.options().startTime() != null;
        if (timeNs == NONE) {
            context.note("has GC lines without times, so rates are unknown. Save it with " + betterCommand + ".");
        } else if (yearAssumed && !anchored && !datedByWrapper) {
            context.noteOfDates("has no year, so its dates are shown in " + DeviceClock.ASSUMED_YEAR
                    + ". Give --start-time, or save it with " + betterCommand + ".");
        } else if (uptimeOnly && !anchored) {
            context.noteOfDates("has no dates. Give --start-time, or save it with " + betterCommand + ".");
        }
        if (pid == NONE) {
            context.note("has GC lines without a process id, so one run may hold several processes.");
        }
    }

    public Position firstPosition() {
        return new Position(firstPositionNs, NONE, NONE, NONE, false, false);
    }

    public Position lastPosition() {
        return new Position(lastPositionNs, NONE, NONE, NONE, false, false);
    }
}
