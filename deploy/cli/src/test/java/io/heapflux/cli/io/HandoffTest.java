package io.heapflux.cli.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventBlock;
import io.heapflux.schemas.log.EventSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HandoffTest {
    private final List<Long> seen = new ArrayList<>();
    private long failAt = -1;

    private final EventSink sink = new EventSink() {
        @Override
        public void accept(Event event) {
            if (event.getSequence() == failAt) {
                throw new BadInputException("the sink failed");
            }
            seen.add(event.getSequence());
        }

        @Override
        public void acceptBlock(EventBlock block) {
            seen.add(block.count());
        }
    };

    @Test
    void eventsAndBlocksArriveInOrderBeforeItReturns() {
        assertThat(Handoff.<String>feed(sink, handoff -> send(handoff, 10_000))).isEqualTo("read");
        assertThat(seen).isEqualTo(LongStream.range(0, 10_000).boxed().toList());
    }

    @Test
    void aFailureOfTheSinkStopsAnEndlessReading() {
        failAt = 300;
        assertThatThrownBy(() -> Handoff.feed(sink, handoff -> send(handoff, Long.MAX_VALUE)))
                .hasRootCauseMessage("the sink failed");
        assertThat(seen).hasSize(300);
    }

    @Test
    void theFailureThatLiesEarlierInTheInputIsReported() {
        assertThatThrownBy(this::sendTenAndFail).hasMessage("the reading failed");
        assertThat(seen).hasSize(10);

        failAt = 9;
        assertThatThrownBy(this::sendTenAndFail).hasRootCauseMessage("the sink failed");
    }

    private void sendTenAndFail() {
        Handoff.feed(sink, handoff -> {
            send(handoff, 10);
            throw new BadInputException("the reading failed");
        });
    }

    private static String send(EventSink handoff, long count) {
        for (long number = 0; number < count; number++) {
            if (number % 1000 == 7) {
                handoff.acceptBlock(new Numbered(number));
            } else {
                Event event = new Event();
                event.setSequence(number);
                handoff.accept(event);
            }
        }
        return "read";
    }

    private record Numbered(long count) implements EventBlock {
        @Override
        public byte[] bytes() {
            return new byte[0];
        }

        @Override
        public int length() {
            return 0;
        }

        @Override
        public List<Event> decode() {
            return List.of();
        }
    }
}
