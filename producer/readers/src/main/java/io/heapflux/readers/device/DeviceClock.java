package io.heapflux.readers.device;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Numbers;
import io.heapflux.schemas.wire.EventLimits;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Turns stamps into times. A stamp without a year, or without a date, gets the one that puts it nearest to the stamp
 * before it, and the first one nearest to the time that the user gave. In a live log the first is from the recent
 * past, and a stamp without a zone is in the collector's.
 */
final class DeviceClock {
    /** Neither it nor the next is a leap year, and the one before is, for a log that begins on 29 February. */
    static final int ASSUMED_YEAR = 2001;

    private static final int LAST_YEAR = 2200;
    private static final long DAY_NS = 86_400_000_000_000L;
    private static final int HALF_YEAR_DAYS = 183;
    /** Seconds below this count from the device's start, and not from 1970. */
    static final long LEAST_EPOCH_NS = 1_000_000_000_000_000_000L;

    private final long uptimeOriginNs;
    private final ZoneRules zone;
    private long lastLocalSecond;
    private long offsetSeconds;
    private boolean anchored;
    private LocalDate date;
    /** Days to add, as each 29 February in a year that was taken for a common one pushes the later dates on. */
    private int leapDays;

    private int lastMonthDay = DeviceStamp.ABSENT;
    private long dayStartNs;
    private long lastNs;

    /** The collector's clock is null unless the log is live. */
    DeviceClock(@Nullable Instant near, long uptimeOriginNs, @Nullable Clock collector) {
        this.uptimeOriginNs = uptimeOriginNs;
        zone = collector == null
                ? ZoneOffset.UTC.getRules()
                : collector.getZone().getRules();
        anchored = near != null || collector != null;
        if (near != null) {
            date = LocalDate.ofInstant(near, ZoneOffset.UTC);
            lastNs = uptimeOriginNs;
        } else if (collector != null) {
            // Each is the middle of a year, or a day, that ends a little after now.
            LocalDateTime now = LocalDateTime.now(collector);
            date = now.toLocalDate().minusDays(HALF_YEAR_DAYS - 3);
            lastNs = now.minusHours(11).toEpochSecond(ZoneOffset.UTC) * Numbers.BILLION;
        } else {
            date = LocalDate.of(ASSUMED_YEAR, 1, 1);
            lastNs = date.toEpochDay() * DAY_NS + DAY_NS / 2;
        }
        dayStartNs = date.toEpochDay() * DAY_NS;
    }

    /** Takes a time from which the first stamp gets its year, or its date. */
    void beginNear(long timeNs) {
        anchored = true;
        date = LocalDate.ofEpochDay(timeNs / DAY_NS);
        dayStartNs = date.toEpochDay() * DAY_NS;
        lastNs = timeNs;
    }

    /** Returns nanoseconds since the epoch, or {@code NONE}. */
    long timeOf(DeviceStamp stamp) {
        if (stamp.nanos == NONE) {
            return NONE;
        } else if (stamp.isSeconds) {
            return stamp.nanos < LEAST_EPOCH_NS ? uptimeOriginNs + stamp.nanos : stamp.nanos;
        } else if (stamp.month == DeviceStamp.ABSENT) {
            dayStartNs = Math.floorDiv(lastNs - stamp.nanos + DAY_NS / 2, DAY_NS) * DAY_NS;
            lastMonthDay = DeviceStamp.ABSENT;
        } else if (!moveTo(stamp)) {
            return NONE;
        }
        lastNs = dayStartNs + stamp.nanos;
        long timeNs = stamp.hasZone ? lastNs : inUtc(lastNs);
        return timeNs < 0 || timeNs > EventLimits.MAX_TIME_NS ? NONE : timeNs;
    }

    /** When summer time ends an hour comes twice, and the one nearer to the stamp before is meant. */
    private long inUtc(long localNs) {
        long second = Math.floorDiv(localNs, Numbers.BILLION);
        if (second != lastLocalSecond) {
            LocalDateTime local = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
            long lastUtcSecond = lastLocalSecond - offsetSeconds;
            offsetSeconds = zone.getValidOffsets(local).stream()
                    .min(Comparator.comparingLong(offset -> Math.abs(local.toEpochSecond(offset) - lastUtcSecond)))
                    .orElseGet(() -> zone.getOffset(local))
                    .getTotalSeconds();
            lastLocalSecond = second;
        }
        return localNs - offsetSeconds * Numbers.BILLION;
    }

    private boolean moveTo(DeviceStamp stamp) {
        int monthDay = stamp.month * 100 + stamp.day;
        if (monthDay == lastMonthDay && (stamp.year == DeviceStamp.ABSENT || stamp.year == date.getYear())) {
            return true;
        }
        if (stamp.month < 1
                || stamp.month > 12
                || stamp.day < 1
                || stamp.day > Month.of(stamp.month).maxLength()) {
            return false;
        }
        int year = stamp.year == DeviceStamp.ABSENT ? yearOf(stamp) : stamp.year;
        if (year < 1970 || year > LAST_YEAR) {
            return false;
        }
        boolean missingDay = monthDay == 229 && !Year.isLeap(year);
        LocalDate next = LocalDate.of(year, stamp.month, missingDay ? 28 : stamp.day);
        if (stamp.year != DeviceStamp.ABSENT || (lastMonthDay == 229 && monthDay < 229)) {
            leapDays = 0;
        }
        leapDays = missingDay ? 1 : leapDays;
        date = next;
        anchored = true;
        lastMonthDay = monthDay;
        dayStartNs = (date.toEpochDay() + leapDays) * DAY_NS;
        return true;
    }

    private int yearOf(DeviceStamp stamp) {
        if (!anchored) {
            return stamp.month == 2 && stamp.day == 29 ? ASSUMED_YEAR - 1 : ASSUMED_YEAR;
        }
        int daysAhead = Month.of(stamp.month).firstDayOfYear(false) + stamp.day - 1 - date.getDayOfYear();
        return date.getYear() + (daysAhead > HALF_YEAR_DAYS ? -1 : daysAhead < -HALF_YEAR_DAYS ? 1 : 0);
    }
}
