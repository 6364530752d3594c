package io.heapflux.cli.notify;

import static java.lang.Boolean.TRUE;

import io.heapflux.cli.group.Place;
import io.heapflux.cli.group.Share;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.notify.Pages.Read;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Severity;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** The sender's work: it decides which alerts page, and keeps every outbox up to date with the incidents. */
final class Paging implements Share {
    /** An alert that is older when it is read, by either of its two times, is history. */
    static final long MAX_AGE_MS = Duration.ofHours(1).toMillis();

    static final long GIVE_UP_MS = Duration.ofDays(1).toMillis();

    /** A run that knows only its uptime starts at the epoch, which says nothing of its age. */
    private static final long EARLIEST_DATE_MS =
            Instant.parse("1990-01-01T00:00:00Z").toEpochMilli();

    private final List<Outbox> outboxes;
    private final Pages pages = new Pages();
    private final List<Page> over = new ArrayList<>();
    private final List<Read> recalled = new ArrayList<>();
    private final List<Read> unseen = new ArrayList<>();
    private final Map<String, Stage> toldByEarlierSender = new HashMap<>();
    private final Map<TopicPartition, Long> latestWrittenMs = new HashMap<>();
    private final long startMs;
    private long nowMs;
    private long holdMs = Page.HOLD_MS;

    Paging(List<Outbox> outboxes, long nowMs) {
        this.outboxes = outboxes;
        this.nowMs = nowMs;
        startMs = nowMs;
    }

    @Override
    public void recall(HeapfluxRecord record, Place place) {
        if (record instanceof Alert alert && matters(alert, place, place.writtenMs())) {
            recalled.add(read(alert, place));
        }
    }

    @Override
    public void add(HeapfluxRecord record, Place place) {
        if (record instanceof Alert alert && matters(alert, place, nowMs)) {
            unseen.add(read(alert, place));
        }
    }

    /** Alerts are sorted by time, and workers' clocks differ. A resolution must still come after its opening. */
    private Read read(Alert alert, Place place) {
        long writtenMs = latestWrittenMs.merge(place.partition(), place.writtenMs(), Math::max);
        return new Read(alert, new Place(place.partition(), place.offset(), writtenMs));
    }

    private static boolean matters(Alert alert, Place place, long nowMs) {
        if (TRUE.equals(alert.getImported()) || alert.getReprocessed()) {
            return false;
        }
        Long timeMs = alert.getTimeMs();
        long happenedMs =
                timeMs == null || timeMs < EARLIEST_DATE_MS ? place.writtenMs() : Math.min(timeMs, place.writtenMs());
        return alert.getStatus() == AlertStatus.resolved
                || (alert.getSeverity() != Severity.notice && nowMs - happenedMs <= MAX_AGE_MS);
    }

    @Override
    public void restored(List<String> notes) {
        List<Pin> pins = notes.stream().map(Pin::parse).toList();
        pins.forEach(pin -> toldByEarlierSender.put(pin.incidentId(), pin.told()));
        pages.restore(recalled, pins);
        recalled.clear();
        for (Page page : pages.all()) {
            // Its alerts were recalled only because they lie among others, or its note did not fit.
            if (page.isResolved(startMs, holdMs)) {
                toldByEarlierSender.putIfAbsent(page.notification(true).id(), Stage.RESOLVED);
            }
        }
    }

    @Override
    public Stream<Place> kept() {
        mergeUnseen();
        return pages.all().stream().flatMap(Page::places);
    }

    private void mergeUnseen() {
        pages.addAll(unseen);
        unseen.clear();
    }

    @Override
    public List<String> notes() {
        mergeUnseen();
        return pages.all().stream()
                .map(page -> page.pin(toldToAll(page)))
                .sorted(Comparator.comparing(pin -> pin.told() == Stage.RESOLVED))
                .map(Pin::toNote)
                .toList();
    }

    /** Where the receivers differ, the next sender tells all of them again. */
    private Stage toldToAll(Page page) {
        String id = page.pin(Stage.UNTOLD).incidentId();
        List<Stage> stages = outboxes.stream()
                .map(outbox -> outbox.told(id, inherited(id)))
                .distinct()
                .toList();
        return stages.size() == 1 ? stages.get(0) : Stage.UNTOLD;
    }

    private Stage inherited(String id) {
        return toldByEarlierSender.getOrDefault(id, Stage.UNTOLD);
    }

    @Override
    public void committed(long atMs) {
        nowMs = atMs;
        for (Page page : pages.all()) {
            Notification notification = page.notification(page.isResolved(nowMs, holdMs));
            outboxes.forEach(outbox -> outbox.offer(notification, inherited(notification.id()), nowMs));
        }
        over.addAll(pages.close(nowMs));
        over.removeIf(this::dropIfDone);
    }

    private boolean dropIfDone(Page page) {
        if (toldToAll(page) != Stage.RESOLVED) {
            if (nowMs - Math.max(startMs, page.incident.lastMs()) < GIVE_UP_MS) {
                return false;
            }
            Streams.tell(
                    "gave up after a day on telling of " + page.incident.rule() + " in " + page.incident.service());
        }
        String id = page.notification(true).id();
        pages.remove(page);
        toldByEarlierSender.remove(id);
        outboxes.forEach(outbox -> outbox.forget(id));
        return true;
    }

    /** A worker that stops may be the last, so it holds back no resolution. */
    @Override
    public void hurry() {
        holdMs = 0;
    }

    @Override
    public boolean isSettled() {
        return pages.all().stream()
                .allMatch(page -> toldToAll(page)
                        == page.notification(page.isResolved(nowMs, holdMs)).stage());
    }

    @Override
    public void end() {
        outboxes.forEach(Outbox::clear);
    }
}
