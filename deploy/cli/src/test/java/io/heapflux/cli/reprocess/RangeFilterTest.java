package io.heapflux.cli.reprocess;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.Heartbeat;
import io.heapflux.schemas.events.RunStart;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeFilterTest {
    private final List<Event> kept = new ArrayList<>();
    private final RangeFilter filter = new RangeFilter(new TimeRange(10, 20), kept::add);

    /** An event is written sequence@time. In the input, number 0 is the start. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the range is half-open                | 0@1 1@9 2@10 3@19 4@20    | 0@null 1@10 2@19
            a run that begins inside is unchanged | 0@10 1@11                 | 0@10 1@11
            a run outside leaves nothing          | 0@1 1@2 2@25              | ''
            repeats are dropped                   | 0@1 1@2 1@2 2@10 1@2 2@10 | 0@null 1@10
            a loss inside stays one               | 0@1 1@10 4@13             | 0@null 1@10 4@13
            a loss at the edge may be inside      | 0@1 1@2 3@10              | 0@null 2@10
            a loss before the range is none       | 0@1 3@4 4@10              | 0@null 1@10
            an expired beginning is no loss       | 50@9 51@10                | 0@10
            a wrong clock inside is no loss       | 0@10 1@999 2@11           | 0@10 1@11
            a late event fills its gap            | 0@1 1@2 2@10 4@12 3@11    | 0@null 1@10 3@12 2@11
            so does one from before the range     | 0@1 2@10 1@2              | 0@null 2@10 1@null
            so does a late start                  | 1@10 0@1                  | 1@10 0@null
            an untimed event follows the last     | 0@1 1@null 2@10 3@null    | 0@null 1@10 2@null
            """)
    void onlyRealLossesLeaveGaps(String promise, String input, String output) {
        for (String event : input.split(" ", -1)) {
            String[] parts = event.split("@", -1);
            filter.accept(
                    event("a", Long.parseLong(parts[0]), parts[1].equals("null") ? null : Long.valueOf(parts[1])));
        }
        List<String> numbered = kept.stream()
                .map(event -> event.getSequence() + "@" + event.getEndNs())
                .toList();
        assertThat(String.join(" ", numbered)).as(promise).isEqualTo(output);
    }

    @Test
    void eachRunGetsItsOwnStartWithoutItsHeapSizeAndNoMarker() {
        List.of(
                        event("a", 0, 1L),
                        event("b", 0, 11L),
                        event("a", 1, 12L),
                        RunEvents.idleMarker("a", "shop", "hotspot", 1))
                .forEach(filter);
        assertThat(kept).extracting(Event::getRun).containsExactly("b", "a", "a");
        assertThat(kept.get(0).getStart().getUsedBytes()).isEqualTo(7);
        assertThat(kept.get(1).getStart().getUsedBytes()).isNull();
        assertThat(kept.get(1).getStart().getInstance()).isEqualTo("pod-a");
    }

    private static Event event(String run, long sequence, Long timeNs) {
        Event event = new RunEvents(run, "shop", "hotspot").next(timeNs);
        event.setSequence(sequence);
        if (sequence == 0) {
            event.setStart(RunStart.newBuilder()
                    .setInstance("pod-" + run)
                    .setUsedBytes(7L)
                    .build());
        } else {
            event.setHeartbeat(new Heartbeat());
        }
        return event;
    }
}
