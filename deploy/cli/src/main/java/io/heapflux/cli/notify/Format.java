package io.heapflux.cli.notify;

/** What one kind of receiver is sent. */
interface Format {
    /** Returns maps, lists, plain values and records, to be written as JSON. */
    Object body(Notification notification, long nowMs);

    /** Returns whether the receiver forgets a firing incident that is not sent again, and may miss a resolution. */
    boolean expires();
}
