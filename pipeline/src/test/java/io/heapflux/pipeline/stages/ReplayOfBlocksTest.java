package io.heapflux.pipeline.stages;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.RandomRuns;
import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.EventBlock;
import io.heapflux.schemas.log.EventLogReader;
import io.heapflux.schemas.log.EventSink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.junit.jupiter.api.Test;

/** Walking an event log's blocks must give what decoding them gives. */
class ReplayOfBlocksTest {
    @Property(tries = 10, seed = "3")
    void aSoundLogGivesTheSameWithBlocksOfAnySize(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<Event> events = RandomRuns.interleaved(random, 4, 250);
        byte[] log = uncompressed(events, 32 << random.nextInt(14));

        assertThat(walked(log)).isEqualTo(decoded(log)).contains(new EventLogReader.Result(events.size(), false));
    }

    @Property(tries = 60, seed = "4")
    void damageAndCutsGiveTheSame(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] log = uncompressed(RandomRuns.interleaved(random, 2, 40), 1000);
        int header = uncompressed(List.of(), 1000).length;
        log[random.nextInt(header, log.length)] = (byte) random.nextInt();
        log = random.nextBoolean() ? log : Arrays.copyOf(log, random.nextInt(header, log.length));

        assertThat(walked(log)).isEqualTo(decoded(log));
    }

    @Test
    void anEventPastALimitIsLeftOutAndItsBlockCountsOnce() throws IOException {
        byte[] log = uncompressed(
                new Script().start(0).gc(500).gc(1000, Script.pausing(-5)).gc(2000).events, 64_000);

        List<Object> outcome = walked(log);
        assertThat(outcome).isEqualTo(decoded(log));
        assertThat(outcome.toString()).contains("1 events are not valid", "in event 2 of its run");
    }

    @Test
    void aSoundLogComesAsBlocks() throws IOException {
        List<Long> counts = new ArrayList<>();
        outcome(uncompressed(new Script().start(0).gc(1000).events, 64_000), replay -> new EventSink() {
            @Override
            public void acceptBlock(EventBlock block) {
                counts.add(block.count());
            }

            @Override
            public void accept(Event event) {}
        });
        assertThat(counts).containsExactly(2L);
    }

    private static List<Object> walked(byte[] log) {
        return outcome(log, replay -> replay);
    }

    private static List<Object> decoded(byte[] log) {
        return outcome(log, replay -> replay.andThen(event -> {}));
    }

    private static List<Object> outcome(byte[] log, Function<Replay, Consumer<Event>> sinkOf) {
        Results all = new Results();
        List<Integer> batches = new ArrayList<>();
        Replay replay = new Replay(results -> {
            Script.append(all, results);
            batches.add(results.admitted().size());
        });
        try {
            var result = EventLogReader.read(new ByteArrayInputStream(log), "a.avro", sinkOf.apply(replay));
            replay.finish();
            return List.of(result, replay.notes(), batches, all.windows(), all.summaries(), all.alerts());
        } catch (BadInputException e) {
            return List.of(e.getMessage());
        }
    }

    private static byte[] uncompressed(List<Event> events, int blockBytes) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new SpecificDatumWriter<>(Event.class))) {
            writer.setSyncInterval(blockBytes)
                    .create(Event.getClassSchema(), file, "0123456789abcdef".getBytes(US_ASCII));
            for (Event event : events) {
                writer.append(event);
            }
        }
        return file.toByteArray();
    }
}
