package io.heapflux.cli.notify;

/** What a receiver knows of an incident. Each change of it is one notification. */
enum Stage {
    UNTOLD,
    WARNING,
    CRITICAL,
    RESOLVED
}
