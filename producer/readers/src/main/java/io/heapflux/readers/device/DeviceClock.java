package io.heapflux.readers.device;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.schemas.wire.EventLimits;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Turns stamps into times. A stamp without a year, or without a date, gets the one that puts it nearest to the stamp
 * before it, and the first one nearest to the time that the user gave.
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
    private boolean anchored;
    private LocalDate date;
    /** Days to add, as each 29 February in a year that was taken for a common one pushes the later dates on. */
    private int leapDays;

    private int lastMonthDay = DeviceStamp.ABSENT;
    private long dayStartNs;
    private long lastNs;

    DeviceClock(@Nullable Instant near, long uptimeOriginNs) {
        this.uptimeOriginNs = uptimeOriginNs;
        anchored = near != null;
        date = near == null ? LocalDate.of(ASSUMED_YEAR, 1, 1) : LocalDate.ofInstant(near, ZoneOffset.UTC);
        dayStartNs = date.toEpochDay() * DAY_NS;
        lastNs = near == null ? dayStartNs + DAY_NS / 2 : uptimeOriginNs;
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
        return lastNs < 0 || lastNs > EventLimits.MAX_TIME_NS ? NONE : lastNs;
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
