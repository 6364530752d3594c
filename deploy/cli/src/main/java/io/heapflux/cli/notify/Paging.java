package io.heapflux.cli.notify;

import static java.lang.Boolean.TRUE;

import io.heapflux.cli.group.Place;
import io.heapflux.cli.group.Share;
import io.heapflux.cli.io.Streams;
import io.heapflux.cli.notify.Pages.Read;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.Severity;
import io.heapflux.schemas.wire.HeapfluxRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** The sender's work: it decides which alerts page, and keeps every outbox up to date with the incidents. */
final class Paging implements Share {
    static final long GIVE_UP_MS = Duration.ofDays(1).toMillis();

    private final List<Outbox> outboxes;
    private final Backlog backlog;
    private final Pages pages = new Pages();
    private final List<Page> over = new ArrayList<>();
    private final List<Read> recalled = new ArrayList<>();
    private final Map<String, Stage> toldByEarlierSender = new HashMap<>();
    private final Map<TopicPartition, Long> latestWrittenMs = new HashMap<>();
    private final long startMs;
    private long nowMs;
    private long holdMs = Page.HOLD_MS;

    /** @param readsSummaries whether the runs' summaries come as well as the alerts */
    Paging(List<Outbox> outboxes, boolean readsSummaries, long nowMs) {
        backlog = new Backlog(readsSummaries);
        this.outboxes = outboxes;
        this.nowMs = nowMs;
        startMs = nowMs;
    }

    @Override
    public void recall(HeapfluxRecord record, Place place) {
        if (record instanceof Alert alert && matters(alert)) {
            recalled.add(read(alert, place));
        } else {
            noteSign(record, place);
        }
    }

    @Override
    public void add(HeapfluxRecord record, Place place) {
        if (record instanceof Alert alert && matters(alert)) {
            backlog.add(read(alert, place), nowMs);
        } else {
            noteSign(record, place);
        }
    }

    private void noteSign(HeapfluxRecord record, Place place) {
        if (record instanceof RunSummary summary && !TRUE.equals(summary.getImported())) {
            backlog.signs.add(summary, place, nowMs);
        }
    }

    @Override
    public void isFirstOwner() {
        backlog.switchedOnAt(startMs);
    }

    @Override
    public void caughtUp(long atMs) {
        backlog.caughtUp(atMs);
    }

    /** Alerts are sorted by time, and workers' clocks differ. A resolution must still come after its opening. */
    private Read read(Alert alert, Place place) {
        long writtenMs = latestWrittenMs.merge(place.partition(), place.writtenMs(), Math::max);
        return new Read(alert, new Place(place.partition(), place.offset(), writtenMs));
    }

    private static boolean matters(Alert alert) {
        return !TRUE.equals(alert.getImported())
                && !alert.getReprocessed()
                && (alert.getStatus() == AlertStatus.resolved || alert.getSeverity() != Severity.notice);
    }

    @Override
    public void restored(List<String> notes) {
        List<Pin> pins = notes.stream().map(Pin::parse).toList();
        pins.forEach(pin -> toldByEarlierSender.put(pin.incidentId(), pin.told()));
        recalled.removeIf(read -> read.alert().getStatus() == AlertStatus.fired
                && backlog.isOld(read, read.place().writtenMs()));
        pages.restore(recalled, pins, read -> backlog.isOld(read, nowMs))
                .forEach(read -> backlog.addEarlier(read, nowMs));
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
        return Stream.concat(pages.all().stream().flatMap(Page::places), backlog.places());
    }

    private void mergeUnseen() {
        pages.addAll(backlog.take());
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
        backlog.hurry();
    }

    @Override
    public boolean isSettled() {
        return backlog.isSettled(nowMs)
                && pages.all().stream()
                        .allMatch(page -> toldToAll(page)
                                == page.notification(page.isResolved(nowMs, holdMs))
                                        .stage());
    }

    @Override
    public void end() {
        outboxes.forEach(Outbox::clear);
    }
}
