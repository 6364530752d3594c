package io.heapflux.cli.notify;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What one receiver has yet to hear. It holds each incident's latest state and no queue, so an outage costs no memory,
 * and a notification that is refused holds up no other. It has no clock.
 */
final class Outbox {
    static final long FIRST_RETRY_MS = 1000;
    static final long LONGEST_RETRY_MS = 30_000;
    static final long REPEAT_MS = 60_000;
    static final long UPDATE_MS = 5000;

    /** A resolution is repeated until its incident is forgotten, 5 minutes after its end. */
    static final long REPEAT_END_MS = 15_000;

    private static final class Entry {
        Notification latest;
        Stage told;
        boolean changed;
        long sentMs;
        long notBeforeMs;
        long retryMs = FIRST_RETRY_MS;

        Entry(Notification latest, Stage told, long nowMs) {
            this.latest = latest;
            this.told = told;
            notBeforeMs = nowMs;
        }
    }

    private final Map<String, Entry> entries = new HashMap<>();
    private final boolean repeats;

    /** @param repeats whether the receiver forgets a firing incident that is not sent again */
    Outbox(boolean repeats) {
        this.repeats = repeats;
    }

    @SuppressWarnings("ReferenceEquality") // An incident that has not changed is the same object.
    synchronized void offer(Notification notification, Stage toldBefore, long nowMs) {
        Entry entry = entries.computeIfAbsent(notification.id(), id -> new Entry(notification, toldBefore, nowMs));
        entry.changed |= entry.latest != notification;
        entry.latest = notification;
    }

    /** Returns what has waited longest. An incident that came and went unheard is first told as firing. */
    synchronized Optional<Notification> due(long nowMs) {
        return entries.values().stream()
                .filter(entry -> entry.notBeforeMs <= nowMs && (hasNews(entry) || needsRepeating(entry, nowMs)))
                .min(Comparator.comparingLong(entry -> entry.notBeforeMs))
                .map(entry -> entry.told == Stage.UNTOLD ? entry.latest.asFiring() : entry.latest);
    }

    private static boolean hasNews(Entry entry) {
        return entry.told != entry.latest.stage();
    }

    private boolean needsRepeating(Entry entry, long nowMs) {
        long periodMs = entry.latest.resolved() ? REPEAT_END_MS : REPEAT_MS;
        return repeats && nowMs - entry.sentMs >= (entry.changed ? UPDATE_MS : periodMs);
    }

    synchronized void sent(Notification notification, long nowMs) {
        Entry entry = entries.get(notification.id());
        if (entry != null) {
            entry.told = notification.stage();
            entry.changed = !entry.latest.equals(notification);
            entry.sentMs = nowMs;
            entry.notBeforeMs = nowMs;
            entry.retryMs = FIRST_RETRY_MS;
        }
    }

    synchronized void failed(Notification notification, long nowMs) {
        Entry entry = entries.get(notification.id());
        if (entry != null) {
            entry.notBeforeMs = nowMs + entry.retryMs;
            entry.retryMs = Math.min(2 * entry.retryMs, LONGEST_RETRY_MS);
        }
    }

    synchronized Stage told(String id, Stage ifNeverOffered) {
        Entry entry = entries.get(id);
        return entry == null ? ifNeverOffered : entry.told;
    }

    synchronized long pending() {
        return entries.values().stream().filter(Outbox::hasNews).count();
    }

    synchronized void forget(String id) {
        entries.remove(id);
    }

    synchronized void clear() {
        entries.clear();
    }
}
