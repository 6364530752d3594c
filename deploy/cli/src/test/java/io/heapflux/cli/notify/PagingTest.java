package io.heapflux.cli.notify;

import static io.heapflux.cli.notify.Alerts.NOW;
import static io.heapflux.cli.notify.Alerts.at;
import static io.heapflux.cli.notify.Alerts.back;
import static io.heapflux.cli.notify.Alerts.critical;
import static io.heapflux.cli.notify.Alerts.fired;
import static io.heapflux.cli.notify.Alerts.gone;
import static io.heapflux.cli.notify.Alerts.opened;
import static io.heapflux.cli.notify.Alerts.resolved;
import static io.heapflux.cli.notify.Alerts.running;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.cli.group.Journal;
import io.heapflux.cli.group.Place;
import io.heapflux.pipeline.incident.Incidents;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class PagingTest {
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;

    private static final class Sender {
        final Outbox outbox = new Outbox(false);
        final Journal journal = new Journal(new Paging(List.of(outbox), true, NOW));
        final List<Notification> heard = new ArrayList<>();
        boolean reachable = true;
        long nowMs = NOW;

        void write(Alert alert) {
            journal.write(alert.getRun(), alert, nowMs);
        }

        void pass(long ms) {
            nowMs += ms;
            journal.commit(nowMs);
            while (reachable && outbox.due(nowMs).isPresent()) {
                Notification due = outbox.due(nowMs).orElseThrow();
                heard.add(due);
                outbox.sent(due, nowMs);
            }
        }

        void hear(String run, long endMs) {
            journal.write(run, running(run, endMs), nowMs);
        }

        void settle() {
            pass(0);
            pass(Backlog.SETTLE_MS);
        }

        List<String> story() {
            return heard.stream()
                    .map(told -> told.stage() + " " + told.worst().getRun())
                    .toList();
        }

        void restart(boolean cut) {
            journal.handOver(new Paging(List.of(outbox), true, nowMs), cut, nowMs);
        }

        List<Stage> stages() {
            return heard.stream().map(Notification::stage).toList();
        }
    }

    private final Sender sender = new Sender();

    @Test
    void fortyInstancesAreOneIncidentThatEndsWithTheLastOfThem() {
        for (int i = 0; i < 40; i++) {
            sender.write(opened("r" + i, "leak"));
            sender.pass(MINUTE);
        }
        sender.restart(false);
        for (int i = 0; i < 40; i++) {
            assertThat(sender.stages()).containsExactly(Stage.WARNING);
            sender.write(resolved(opened("r" + i, "leak")));
            sender.pass(Page.HOLD_MS);
        }
        assertThat(sender.stages()).containsExactly(Stage.WARNING, Stage.RESOLVED);
        assertThat(sender.heard.get(1).id()).isEqualTo(sender.heard.get(0).id());
        assertThat(sender.heard.get(1).instanceCount()).isEqualTo(40);
    }

    @Test
    void anEarlierAlertThatIsReadLaterChangesNoId() {
        sender.write(fired("a", "long-gc"));
        sender.pass(0);
        sender.journal.write("b", fired("b", "long-gc"), NOW - 3000);
        sender.restart(false);
        sender.pass(Incidents.MERGE_MS - 1);
        assertThat(sender.stages()).containsExactly(Stage.WARNING);
        sender.pass(1);
        assertThat(sender.stages()).containsExactly(Stage.WARNING, Stage.RESOLVED);
        assertThat(sender.heard.get(1).id()).isEqualTo(sender.heard.get(0).id());
    }

    @Test
    void eachRunThatTurnsCriticalPagesOnceUnderItsOwnId() {
        sender.write(opened("w", "heap-exhaustion"));
        sender.pass(0);
        for (String run : List.of("a", "b", "c")) {
            sender.write(critical(run));
            sender.restart(run.equals("b"));
            sender.pass(MINUTE);
            sender.restart(false);
        }
        sender.write(gone(critical("a")));
        sender.pass(Page.HOLD_MS);

        assertThat(sender.story()).containsExactly("WARNING w", "CRITICAL a", "CRITICAL b", "CRITICAL c", "RESOLVED a");
        assertThat(sender.heard.subList(0, 4)).map(Notification::id).doesNotHaveDuplicates();
        assertThat(sender.heard.get(4).id()).isEqualTo(sender.heard.get(1).id());
        assertThat(new Wording(null).summary(sender.heard.get(4)))
                .isEqualTo("heap-exhaustion in shop, on pod-a; the run is gone");
    }

    @Test
    void aRunThatComesBackFiresAgainAndIsResolvedByItsCondition() {
        for (Alert alert : List.of(critical("a"), gone(critical("a")), back(critical("a")), resolved(critical("a")))) {
            sender.write(alert);
            sender.pass(MINUTE);
            sender.restart(false);
        }

        assertThat(sender.story()).containsExactly("CRITICAL a", "RESOLVED a", "CRITICAL a", "RESOLVED a");
        assertThat(sender.heard).map(Notification::goneRuns).containsExactly(0, 1, 0, 0);
    }

    @Test
    void anIncidentThatAnEarlierVersionSharedAmongCriticalRunsEndsUnderItsId() {
        Pin shared = new Pin(Pin.faultOf(critical("a"), null), NOW, Stage.CRITICAL);
        Paging paging = new Paging(List.of(sender.outbox), true, NOW);
        TopicPartition alerts = new TopicPartition("alerts", 0);
        paging.recall(critical("a"), new Place(alerts, 0, NOW));
        paging.recall(critical("b"), new Place(alerts, 1, NOW));
        paging.restored(List.of(shared.toNote()));
        paging.committed(NOW);
        assertThat(sender.outbox.due(NOW)).isEmpty();

        paging.add(resolved(critical("a")), new Place(alerts, 2, NOW));
        paging.add(resolved(critical("b")), new Place(alerts, 3, NOW));
        assertThat(paging.kept()).hasSize(4);
        paging.committed(NOW + MINUTE);

        assertThat(sender.outbox.due(NOW + MINUTE)).hasValueSatisfying(told -> {
            assertThat(told.id()).isEqualTo(shared.incidentId());
            assertThat(told.resolved()).isTrue();
        });
    }

    @Property(seed = "1")
    void ofABacklogOnlyWhatStillHoldsInARunningRunPages(@ForAll boolean theJobWasBehind, @ForAll boolean cut) {
        Sender worker = new Sender();
        for (String run : List.of("sick", "cured", "dead")) {
            worker.journal.write(run, at(NOW - 5 * HOUR, critical(run)), theJobWasBehind ? NOW : NOW - 5 * HOUR);
            worker.hear(run, NOW - 4 * HOUR);
        }
        worker.pass(MINUTE);
        worker.restart(cut);
        worker.hear("sick", NOW);
        worker.hear("cured", NOW);
        worker.journal.commitWhileBehind(worker.nowMs);
        worker.journal.commitWhileBehind(worker.nowMs + Backlog.SETTLE_MS);
        worker.write(at(NOW - 3 * HOUR, resolved(critical("cured"))));
        worker.settle();
        assertThat(worker.story()).containsExactly("CRITICAL sick");

        worker.restart(cut);
        worker.write(gone(critical("dead")));
        worker.pass(2 * HOUR);
        worker.write(resolved(critical("sick")));
        worker.pass(0);
        worker.restart(cut);
        worker.pass(MINUTE);

        assertThat(worker.story()).containsExactly("CRITICAL sick", "RESOLVED sick");
        assertThat(worker.heard.get(1).id()).isEqualTo(worker.heard.get(0).id());
    }

    @Test
    void theNextSenderPagesAnOldConditionWithoutWaitingForAnotherSummary() {
        sender.write(at(NOW - 2 * HOUR, critical("sick")));
        sender.hear("sick", NOW);
        sender.restart(false);
        sender.settle();

        assertThat(sender.story()).containsExactly("CRITICAL sick");
    }

    @Test
    void aRunWhoseClockIsHoursBehindPagesOnceItIsSeenToKeepPace() {
        for (String run : List.of("behind", "backlog")) {
            sender.write(at(NOW - 8 * HOUR, critical(run)));
            sender.hear(run, NOW - 8 * HOUR);
        }
        sender.pass(MINUTE);
        sender.hear("behind", NOW - 8 * HOUR + MINUTE);
        sender.hear("backlog", NOW - 7 * HOUR);
        sender.settle();

        assertThat(sender.story()).containsExactly("CRITICAL behind");
    }

    @Test
    void ofHoursOfALogWithOnlyUptimesWhatIsOverPagesNoOne() {
        sender.write(at(HOUR, fired("a", "long-gc")));
        sender.write(at(HOUR, opened("a", "gc-storm")));
        sender.write(at(2 * HOUR, opened("a", "leak")));
        sender.pass(1000);
        sender.write(at(2 * HOUR, resolved(opened("a", "gc-storm"))));
        sender.hear("a", 6 * HOUR);
        sender.settle();

        assertThat(sender.heard).map(told -> told.worst().getRule()).containsExactly("leak");
    }

    @Test
    void withoutSummariesAnOldConditionPagesOnceTheJobHasHadTimeToEndIt() {
        Journal topic = new Journal(new Paging(List.of(sender.outbox), false, NOW));
        topic.write("a", at(NOW - 5 * HOUR, critical("a")), NOW);
        long confirmedMs = NOW + Backlog.UNCONTRADICTED_MS;
        topic.commit(confirmedMs - Backlog.SETTLE_MS);
        topic.commit(confirmedMs);
        assertThat(sender.outbox.pending()).isZero();

        topic.commit(confirmedMs + Backlog.SETTLE_MS);
        assertThat(sender.outbox.pending()).isOne();
    }

    @Test
    void historyAndNoticesPageNoOneButOtherClocksDo() {
        sender.write(with(fired("a", "imported"), alert -> alert.setImported(true)));
        sender.write(with(fired("a", "reprocessed"), alert -> alert.setReprocessed(true)));
        sender.write(with(fired("a", "notice"), alert -> alert.setSeverity(Severity.notice)));
        sender.write(with(fired("a", "yesterday"), alert -> alert.setTimeMs(NOW - 1440 * MINUTE)));
        sender.journal.write("b", fired("b", "long unread"), NOW - Backlog.MAX_AGE_MS - 1);
        sender.write(with(fired("a", "early"), alert -> alert.setTimeMs(NOW - 10_000)));
        sender.write(with(fired("a", "fast-forwarded"), alert -> alert.setTimeMs(NOW + 600 * MINUTE)));
        sender.write(with(fired("a", "uptime"), alert -> alert.setTimeMs(5000L)));
        sender.settle();
        assertThat(sender.heard)
                .extracting(heard -> heard.worst().getRule())
                .containsExactlyInAnyOrder("early", "fast-forwarded", "uptime");
    }

    @Property(tries = 200, seed = "3")
    void throughRestartsAndOutagesThePagesAreTheBackTestsAndAllAreResolved(@ForAll long seed) {
        Random random = new Random(seed);
        Sender worker = new Sender();
        Incidents backTest = Incidents.forPaging();
        Map<String, Alert> open = new HashMap<>();
        Consumer<Alert> raise = alert -> {
            worker.write(alert);
            backTest.add(alert, worker.nowMs);
        };
        for (int step = 0; step < 80; step++) {
            String run = "r" + random.nextInt(2);
            if (random.nextBoolean()) {
                raise.accept(fired(run + step % 3, "long-gc"));
            } else if (open.containsKey(run)) {
                Alert opening = open.remove(run);
                raise.accept(random.nextBoolean() ? resolved(opening) : gone(opening));
            } else {
                String id = "condition-" + step;
                open.put(run, with(opened(run, "leak"), alert -> {
                    alert.setId(id);
                    alert.setConditionId(id);
                    alert.setSeverity(seed % 2 == 0 ? Severity.critical : Severity.warning);
                }));
                raise.accept(open.get(run));
            }
            worker.pass(0);
            worker.reachable ^= random.nextInt(10) == 0;
            if (random.nextInt(4) == 0) {
                worker.restart(random.nextBoolean());
            }
            worker.pass(random.nextLong(7 * MINUTE));
        }
        open.values().forEach(alert -> raise.accept(resolved(alert)));
        worker.reachable = true;
        worker.pass(10 * MINUTE);

        Map<String, List<Notification>> byId = worker.heard.stream().collect(Collectors.groupingBy(Notification::id));
        assertThat(byId).hasSameSizeAs(backTest.ranked());
        assertThat(byId.values()).allSatisfy(story -> {
            assertThat(story).hasSizeGreaterThan(1);
            for (int i = 0; i < story.size(); i++) {
                assertThat(story.get(i).resolved()).isEqualTo(i % 2 == 1);
            }
            assertThat(story.size()).isEven();
        });
    }

    private static Alert with(Alert alert, Consumer<Alert> change) {
        change.accept(alert);
        return alert;
    }
}
