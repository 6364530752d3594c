package io.heapflux.cli.notify;

import static io.heapflux.cli.notify.Alerts.NOW;
import static io.heapflux.cli.notify.Alerts.fired;
import static io.heapflux.cli.notify.Alerts.opened;
import static io.heapflux.cli.notify.Alerts.resolved;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.cli.group.Journal;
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
import org.junit.jupiter.api.Test;

class PagingTest {
    private static final long MINUTE = 60_000;

    private static final class Sender {
        final Outbox outbox = new Outbox(false);
        final Journal journal = new Journal(new Paging(List.of(outbox), NOW));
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

        void restart(boolean cut) {
            journal.handOver(new Paging(List.of(outbox), nowMs), cut, nowMs);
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
    void anIncidentThatBecomesCriticalIsToldAgain() {
        sender.write(opened("a", "leak"));
        sender.pass(0);
        sender.write(with(opened("b", "leak"), alert -> alert.setSeverity(Severity.critical)));
        sender.pass(0);
        assertThat(sender.stages()).containsExactly(Stage.WARNING, Stage.CRITICAL);
        assertThat(sender.heard.get(1).escalated()).isTrue();
    }

    @Test
    void historyAndNoticesPageNoOneButOtherClocksDo() {
        sender.write(with(fired("a", "imported"), alert -> alert.setImported(true)));
        sender.write(with(fired("a", "reprocessed"), alert -> alert.setReprocessed(true)));
        sender.write(with(fired("a", "notice"), alert -> alert.setSeverity(Severity.notice)));
        sender.write(with(fired("a", "yesterday"), alert -> alert.setTimeMs(NOW - 1440 * MINUTE)));
        sender.journal.write("b", fired("b", "long unread"), NOW - Paging.MAX_AGE_MS - 1);
        sender.write(with(fired("a", "early"), alert -> alert.setTimeMs(NOW - 10_000)));
        sender.write(with(fired("a", "fast-forwarded"), alert -> alert.setTimeMs(NOW + 600 * MINUTE)));
        sender.write(with(fired("a", "uptime"), alert -> alert.setTimeMs(5000L)));
        sender.pass(0);
        assertThat(sender.heard)
                .extracting(heard -> heard.worst().getRule())
                .containsExactlyInAnyOrder("early", "fast-forwarded", "uptime");
    }

    @Property(tries = 200, seed = "3")
    void throughRestartsAndOutagesThePagesAreTheBackTestsAndAllAreResolved(@ForAll long seed) {
        Random random = new Random(seed);
        Sender worker = new Sender();
        Incidents backTest = new Incidents();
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
                raise.accept(resolved(open.remove(run)));
            } else {
                String id = "condition-" + step;
                open.put(run, with(opened(run, "leak"), alert -> {
                    alert.setId(id);
                    alert.setConditionId(id);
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
