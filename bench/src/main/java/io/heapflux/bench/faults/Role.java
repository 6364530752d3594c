package io.heapflux.bench.faults;

import java.util.Locale;

/** What the audits expect of a service. Its name begins with its role. */
enum Role {
    SICK(true),
    /** Sick for hours before its first event is sent, and ever since. */
    BELATED(true),
    HEALTHY(false),
    /** Sick, but its runs say that they were read from files. */
    IMPORTED(false),
    /** Sick, but its records have the header of history. */
    HISTORY(false),
    /** Its heaps are healthy, and its producer is not. */
    BAD(false),
    /** Each of its events has a new run id. */
    FLOOD(false);

    final boolean pages;

    Role(boolean pages) {
        this.pages = pages;
    }

    boolean isWellBehaved() {
        return this != BAD && this != FLOOD;
    }

    String service(Object suffix) {
        return name().toLowerCase(Locale.ROOT) + "-" + suffix;
    }

    static Role of(String service) {
        return valueOf(service.substring(0, service.indexOf('-')).toUpperCase(Locale.ROOT));
    }
}
