package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Numbers;
import io.heapflux.readers.text.Timestamps;
import org.jspecify.annotations.Nullable;

/**
 * The values of the current line's decorators. They are not labelled, but come in this order: time, utctime, uptime,
 * timemillis, uptimemillis, timenanos, uptimenanos, hostname, pid, tid, level, tags.
 */
final class Stamp {
    /** No process has been up for 30 years, so a larger time counts from the epoch. */
    private static final long EPOCH_TIME_NS = 1_000_000_000_000_000_000L;

    private static final Keywords<String> LEVELS = Keywords.of("[info", "[warning", "[error", "[debug", "[trace");

    private final Numbers numbers = new Numbers();

    long wallNs;
    long uptimeNs;

    /** The uptime is a lone count of nanoseconds, which may be timenanos and then counts from the machine's boot. */
    boolean mayCountFromBoot;

    /** The first bare number: the pid if there are two, otherwise the pid or the tid. */
    long firstId;

    int ids;

    private int hostStart;
    private int hostEnd;

    void read(Line line, Prefix prefix) {
        wallNs = NONE;
        uptimeNs = NONE;
        mayCountFromBoot = false;
        firstId = NONE;
        ids = 0;
        hostEnd = -1;
        int open = prefix.start();
        while (open < prefix.valuesEnd()) {
            int close = line.indexOf(']', open);
            readValue(line, open + 1, line.trimmedEnd(open + 1, close));
            open = close + 1;
        }
    }

    long pid() {
        return ids == 2 ? firstId : NONE;
    }

    @Nullable
    String host(Line line) {
        return hostEnd < 0 ? null : line.text(hostStart, hostEnd);
    }

    private void readValue(Line line, int from, int to) {
        if (line.isDigit(from) && readNumber(line, from, to)) {
            return;
        }
        boolean level = LEVELS.standAt(line, from - 1) && to - from <= "warning".length();
        if (!level && hostEnd < 0 && to > from) {
            hostStart = from;
            hostEnd = to;
        }
    }

    private boolean readNumber(Line line, int from, int to) {
        if (Timestamps.beginsAt(line, from)) {
            wallNs = wallNs == NONE ? Timestamps.epochNanos(line, from) : wallNs;
            return true;
        }
        long nanos = numbers.nanos(line, from);
        if (nanos != Numbers.BAD && numbers.next() == to) {
            if (nanos >= EPOCH_TIME_NS) {
                wallNs = wallNs == NONE ? nanos : wallNs;
            } else if (uptimeNs == NONE || mayCountFromBoot) {
                mayCountFromBoot = uptimeNs == NONE && line.at(to - 2) == 'n';
                uptimeNs = nanos;
            }
            return true;
        }
        long id = numbers.integer(line, from);
        if (id == Numbers.BAD || numbers.next() != to) {
            return false;
        }
        firstId = ids++ == 0 ? id : firstId;
        return true;
    }
}
