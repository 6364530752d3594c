package io.heapflux.cli.reprocess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunMergeTest {
    private record Stored(Event event, int partition, long offset) {}

    @Test
    void runsComeInOrderHoweverTheyMoveAndThePartitionsAreRead() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            List<RunEvents> runs = IntStream.range(0, 12)
                    .mapToObj(i -> new RunEvents("run-" + i, "shop", "v8"))
                    .toList();
            int[] partitionOf = random.ints(runs.size(), 0, 4).toArray();
            List<List<Event>> partitions =
                    Stream.<List<Event>>generate(ArrayList::new).limit(4).toList();
            List<Event> written = new ArrayList<>();
            for (int i = 0; i < 300; i++) {
                int run = random.nextInt(runs.size());
                if (random.nextInt(25) == 0) {
                    partitionOf[run] = random.nextInt(4);
                }
                Event event = runs.get(run).next(random.nextLong(1000));
                boolean lost = random.nextInt(10) == 0;
                if (!lost) {
                    written.add(event);
                    partitions.get(partitionOf[run]).add(event);
                }
            }

            assertThat(byRun(merged(interleaved(partitions, random), 1 + random.nextInt(15))))
                    .as("seed %d", seed)
                    .isEqualTo(byRun(written));
        }
    }

    @Test
    void aRunInOnePartitionKeepsItsLateEventsAndRepeatsWhereTheyAre() throws IOException {
        List<Stored> records = List.of(stored(0, 1, 0), stored(2, 1, 1), stored(1, 1, 2), stored(1, 1, 3));
        assertThat(merged(records, 10)).extracting(Event::getSequence).containsExactly(0L, 2L, 1L, 1L);
    }

    @Test
    void nothingWaitsForEverForARecordThatIsNoEvent() throws IOException {
        SpanSurvey survey = new SpanSurvey(10);
        survey.add("r".getBytes(UTF_8), 0, 7);
        survey.add("r".getBytes(UTF_8), 1, 0);
        List<Event> sent = new ArrayList<>();
        try (RunMerge merge = new RunMerge(survey, sent::add)) {
            merge.add(stored(5, 1, 0).event, 1, 0);
            assertThat(sent).isEmpty();
            merge.finish();
        }
        assertThat(sent).extracting(Event::getSequence).containsExactly(5L);
    }

    private static Stored stored(long sequence, int partition, long offset) {
        Event event = new RunEvents("r", "shop", "v8").next(0L);
        event.setSequence(sequence);
        return new Stored(event, partition, offset);
    }

    private static List<Stored> interleaved(List<List<Event>> partitions, Random random) {
        List<Integer> turns = new ArrayList<>();
        for (int partition = partitions.size() - 1; partition >= 0; partition--) {
            turns.addAll(Collections.nCopies(partitions.get(partition).size(), partition));
        }
        if (random.nextBoolean()) {
            Collections.shuffle(turns, random);
        }
        int[] offsets = new int[partitions.size()];
        List<Stored> records = new ArrayList<>();
        for (int partition : turns) {
            int offset = offsets[partition]++;
            records.add(new Stored(partitions.get(partition).get(offset), partition, offset));
        }
        return records;
    }

    private static List<Event> merged(List<Stored> records, int runsInMemory) throws IOException {
        SpanSurvey survey = new SpanSurvey(runsInMemory);
        do {
            records.forEach(each -> survey.add(each.event.getRun().getBytes(UTF_8), each.partition, each.offset));
        } while (survey.needsAnotherPass());
        List<Event> sent = new ArrayList<>();
        try (RunMerge merge = new RunMerge(survey, sent::add)) {
            for (Stored each : records) {
                merge.add(each.event, each.partition, each.offset);
            }
            merge.finish();
        }
        return sent;
    }

    private static Map<String, List<Event>> byRun(List<Event> events) {
        return events.stream().collect(Collectors.groupingBy(Event::getRun));
    }
}
