package io.heapflux.readers;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.readers.Wrapping.Row;
import io.heapflux.schemas.events.Event;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** However logs are wrapped, interleaved and ordered, each process has the events of its own plain log. */
class WrappingPropertiesTest {
    private static final Instant START = Instant.parse("2027-01-02T03:04:05Z");

    @Provide
    Arbitrary<String> fixtures() {
        return Arbitraries.of(Replay.FIXTURES);
    }

    @Property(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
    void everyWrappingOfEveryLogIsRead(@ForAll("fixtures") String name, @ForAll Wrapping wrapping) {
        Replay replay = Replay.of(wrapping.wrap(interleave(List.of(name), new Random(0))));

        assertThat(replay.runIds()).isEqualTo(Replay.ofFixture(name).runIds());
        assertSameRuns(replay, List.of(name));
    }

    @Property(tries = 600, seed = "1", shrinking = ShrinkingMode.OFF)
    void processesStayApartInEitherOrder(
            @ForAll("fixtures") String one,
            @ForAll("fixtures") String other,
            @ForAll Wrapping wrapping,
            @ForAll boolean newestFirst,
            @ForAll long seed) {
        List<String> names = List.of(one, other, one);
        List<Row> rows = interleave(names, new Random(seed));
        if (newestFirst
                && (wrapping.hasFineDates() || names.stream().anyMatch(WrappingPropertiesTest::showsItsOrder))) {
            Collections.reverse(rows);
        }

        Replay replay = Replay.of(wrapping.wrap(rows));

        assertThat(replay.runIds()).hasSameSizeAs(replay.starts());
        assertSameRuns(replay, names);
        assertThat(replay.notes()).doesNotContain("several processes, and nothing");
    }

    @Property(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
    void aPlainLogIsTheSameWithItsNewestLineFirst(@ForAll("fixtures") String name) {
        List<String> lines = new ArrayList<>(Replay.fixture(name).lines().toList());
        if (showsItsOrder(name)) {
            Collections.reverse(lines);
        }

        assertThat(Replay.of(String.join("\n", lines) + "\n").withoutProvenance())
                .isEqualTo(Replay.ofFixture(name).withoutProvenance());
    }

    /** It takes three stamps to tell a log that runs backwards from a restart. */
    private static boolean showsItsOrder(String name) {
        return Replay.ofFixture(name).events().stream()
                        .filter(event -> event.getCollection() != null && event.getEndNs() != null)
                        .count()
                >= 3;
    }

    private static List<Row> interleave(List<String> names, Random random) {
        List<Deque<String>> logs = names.stream()
                .<Deque<String>>map(
                        name -> new ArrayDeque<>(Replay.fixture(name).lines().toList()))
                .toList();
        List<Row> rows = new ArrayList<>();
        while (logs.stream().anyMatch(log -> !log.isEmpty())) {
            int index = random.nextInt(logs.size());
            if (!logs.get(index).isEmpty()) {
                rows.add(new Row(
                        (char) ('a' + index) + "shop",
                        START.plusMillis(rows.size()),
                        logs.get(index).remove()));
            }
        }
        return rows;
    }

    private static void assertSameRuns(Replay replay, List<String> names) {
        assertThat(replay.report().unrecognisedLines()).isZero();
        assertThat(replay.starts()).allMatch(start -> start.getInstance() != null);
        assertThat(runsOf(replay))
                .containsExactlyInAnyOrderElementsOf(names.stream()
                        .flatMap(name -> runsOf(Replay.ofFixture(name)).stream())
                        .toList());
    }

    /** Leaves out what a wrapper adds: names, and dates where the log has none. */
    private static List<List<Event>> runsOf(Replay replay) {
        Map<String, List<Event>> runs = replay.withoutProvenance().stream().collect(groupingBy(Event::getRun));
        replay.starts().forEach(start -> start.setInstance(null));
        replay.collections().forEach(gc -> gc.setDurationNs(null));
        for (Event event : replay.events()) {
            event.setRun("");
            event.setEndNs(null);
        }
        return List.copyOf(runs.values());
    }
}
