package io.heapflux.readers;

import static io.heapflux.readers.JfrCollectorsTest.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The forms in which a recording comes. This JVM records three explicit GCs, each in a chunk of its own. */
class JfrFilesTest {
    private static final List<byte[]> DUMPS = new ArrayList<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void record(@TempDir Path scratch) throws IOException, InterruptedException {
        try (Recording recording = new Recording()) {
            List.of("jdk.GarbageCollection", "jdk.GCPhasePause", "jdk.GCHeapSummary")
                    .forEach(recording::enable);
            recording.start();
            for (int i = 0; i < 3; i++) {
                System.gc();
                // Makes each chunk longer than the slack that is allowed between two.
                Thread.sleep(100);
                recording.dump(scratch.resolve("dump.jfr"));
                DUMPS.add(Files.readAllBytes(scratch.resolve("dump.jfr")));
            }
        }
    }

    @Test
    void anEarlierDumpGivesTheSameRunAndAPrefixOfTheEvents() {
        Replay first = Replay.of(DUMPS.get(0));
        Replay last = Replay.of(DUMPS.get(2));

        assertThat(explicitGcs(first)).isEqualTo(1);
        assertThat(explicitGcs(last)).isEqualTo(3);
        assertThat(last.runIds()).hasSize(1);
        assertThat(last.events()).startsWith(first.events().toArray(Event[]::new));
    }

    @Test
    void filesArchivesAndRepositoriesGiveTheSameEvents() throws IOException {
        List<Event> expected = Replay.of(DUMPS.get(2)).withoutProvenance();
        Path zipped = folder.resolve("app.jfr.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            out.write(DUMPS.get(2));
        }
        Path repository = Files.createDirectory(folder.resolve("repository"));
        Files.write(repository.resolve("2027_01_02_03_04_05.jfr"), chunk(0));
        Files.write(repository.resolve("2027_01_02_03_04_05_9.jfr"), chunk(1));
        Files.write(repository.resolve("2027_01_02_03_04_05_10.jfr"), chunk(2));

        assertThat(Replay.of(zipped).events()).extracting(Event::getService).containsOnly("app");
        assertThat(Replay.of(zipped).withoutProvenance()).isEqualTo(expected);
        assertThat(Replay.of(repository).withoutProvenance()).isEqualTo(expected);
        assertThat(Replay.of(Files.write(folder.resolve("a.jfr"), DUMPS.get(2))).withoutProvenance())
                .isEqualTo(expected);
    }

    @Test
    void aMissingChunkIsCountedAsLostEvents() {
        Replay replay = Replay.of(join(chunk(0), chunk(2)));

        assertThat(replay.runIds()).hasSize(1);
        assertThat(explicitGcs(replay)).isEqualTo(2);
        assertThat(replay.events().get(replay.events().size() - 1).getSequence())
                .isGreaterThanOrEqualTo(replay.events().size());
        assertThat(replay.notes()).contains("lost events");
    }

    @Test
    void aStepOfTheWallClockBetweenChunksMovesNoEvent() {
        List<Long> clean = Replay.of(DUMPS.get(2)).bodies(Event::getEndNs);
        for (long stepNs : List.of(-600_000_000_000L, 259_200_000_000_000L)) {
            // The chunk in which the clock is set gets it into its duration, and the later ones into their start.
            byte[] first = chunk(0);
            ByteBuffer.wrap(first).putLong(40, ByteBuffer.wrap(first).getLong(40) + Math.max(0, stepNs));
            byte[] stepped = first;
            for (byte[] later : List.of(chunk(1), chunk(2))) {
                ByteBuffer.wrap(later).putLong(32, ByteBuffer.wrap(later).getLong(32) + stepNs);
                stepped = join(stepped, later);
            }
            assertThat(Replay.of(stepped).runIds()).hasSize(1);
            assertThat(Replay.of(stepped).bodies(Event::getEndNs))
                    .zipSatisfy(clean, (got, wanted) -> assertThat(got - wanted).isBetween(-2_000_000L, 2_000_000L));
        }
    }

    @Test
    void recordingsOfTwoJvmsInOneFileAreTwoRuns() throws IOException {
        Replay replay = Replay.of(join(recording("parallel-25"), recording("cms-11")));

        assertThat(replay.runIds()).hasSize(2);
        assertThat(replay.collections()).hasSize(115 + 58);
    }

    @Test
    void aCutOrUnfinishedChunkGivesWhatWasFlushed() throws IOException {
        byte[] whole = recording("parallel-25");
        List<Event> all = Replay.of(whole).events();
        byte[] unfinished = whole.clone();
        unfinished[64] = 3;

        for (byte[] bytes : List.of(Arrays.copyOf(whole, whole.length - 9000), unfinished)) {
            Replay replay = Replay.of(bytes);
            assertThat(replay.collections()).hasSizeGreaterThan(20);
            assertThat(all).startsWith(replay.events().toArray(Event[]::new));
            assertThat(replay.notes()).contains("is cut short");
        }
        assertThatThrownBy(() -> Replay.of(Arrays.copyOf(whole, 5000))).hasMessageContaining("is cut short before");
    }

    @Test
    void aRecordingWithoutGcEventsSaysWhichItLacks() throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            recording.dump(folder.resolve("empty.jfr"));
        }
        Replay replay = Replay.of(folder.resolve("empty.jfr"));

        assertThat(replay.events()).isEmpty();
        assertThat(replay.notes()).contains("jdk.GarbageCollection");
    }

    @Test
    void oraclesOldFormatIsRefusedByName() {
        assertThatThrownBy(() -> Replay.of(Arrays.copyOf(new byte[] {'F', 'L', 'R', 0, 0, 0, 0, 9}, 100)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("format 0.9 of Oracle's JDK");
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void damageGivesEventsOrAClearError() throws IOException {
        byte[] whole = recording("g1-17");
        int refused = 0;
        for (int seed = 0; seed < Integer.getInteger("mutations", 60); seed++) {
            Random random = new Random(seed);
            byte[] bytes = whole.clone();
            for (int i = 0; i <= seed % 8; i++) {
                bytes[4 + random.nextInt(seed % 4 == 0 ? 64 : bytes.length - 4)] = (byte) random.nextInt();
            }
            try {
                assertThat(Replay.of(bytes).pauseNanos()).allMatch(nanos -> nanos >= 0);
            } catch (BadInputException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static long explicitGcs(Replay replay) {
        return replay.collections().stream()
                .map(GcCollection::getCause)
                .filter("System.gc()"::equals)
                .count();
    }

    private static byte[] chunk(int index) {
        ByteBuffer file = ByteBuffer.wrap(DUMPS.get(2));
        int start = 0;
        for (int i = 0; i < index; i++) {
            start += (int) file.getLong(start + 8);
        }
        return Arrays.copyOfRange(DUMPS.get(2), start, start + (int) file.getLong(start + 8));
    }

    private static byte[] join(byte[] first, byte[] second) {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.writeBytes(first);
        both.writeBytes(second);
        return both.toByteArray();
    }
}
