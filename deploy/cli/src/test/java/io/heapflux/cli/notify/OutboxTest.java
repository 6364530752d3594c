package io.heapflux.cli.notify;

import static io.heapflux.cli.notify.Alerts.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutboxTest {
    static Notification firing(String id, String... instances) {
        return new Notification(
                id, false, NOW, NOW, Alerts.opened("a", "leak"), 0, List.of(instances), instances.length);
    }

    @Test
    void retriesBackOffUpToALimitAndHoldUpNoOtherIncident() {
        Outbox outbox = new Outbox(false);
        outbox.offer(firing("refused"), Stage.UNTOLD, NOW);
        List<Long> triedAt = new ArrayList<>();
        for (long second = 0; second < 100; second++) {
            if (outbox.due(NOW + second * 1000).isPresent()) {
                triedAt.add(second);
                outbox.failed(firing("refused"), NOW + second * 1000);
            }
        }
        assertThat(triedAt).containsExactly(0L, 1L, 3L, 7L, 15L, 31L, 61L, 91L);
        outbox.offer(firing("other"), Stage.UNTOLD, NOW + 100_000);
        assertThat(outbox.due(NOW + 100_000)).contains(firing("other"));
        assertThat(outbox.pending()).isEqualTo(2);
    }

    @Test
    void aReceiverThatForgetsIsRemindedAndSoonerOfAChange() {
        Outbox outbox = new Outbox(true);
        outbox.offer(firing("id", "a"), Stage.WARNING, NOW);
        assertThat(outbox.due(NOW)).contains(firing("id", "a"));
        outbox.sent(firing("id", "a"), NOW);
        assertThat(outbox.due(NOW + Outbox.REPEAT_MS - 1)).isEmpty();
        assertThat(outbox.due(NOW + Outbox.REPEAT_MS)).isPresent();
        outbox.offer(firing("id", "a", "b"), Stage.WARNING, NOW);
        assertThat(outbox.due(NOW + Outbox.UPDATE_MS)).contains(firing("id", "a", "b"));
    }

    @Test
    void aResolutionIsRepeatedOnlyToAReceiverThatMayMissIt() {
        Notification over = new Notification("id", true, NOW, NOW, Alerts.opened("a", "leak"), 0, List.of("a"), 1);
        for (boolean repeats : List.of(true, false)) {
            Outbox outbox = new Outbox(repeats);
            outbox.offer(over, Stage.WARNING, NOW);
            outbox.sent(over, NOW);

            assertThat(outbox.due(NOW + Outbox.REPEAT_END_MS - 1)).isEmpty();
            assertThat(outbox.due(NOW + Outbox.REPEAT_END_MS).isPresent()).isEqualTo(repeats);
            assertThat(outbox.pending()).isZero();
        }
    }
}
