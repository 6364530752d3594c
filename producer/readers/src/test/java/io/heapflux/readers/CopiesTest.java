package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.commons.io.file.PathUtils;

/** Parts of one log that were copied twice or renamed give the events of the whole log. */
class CopiesTest {
    private static final List<String> LOGS = List.of(
            "g1-17.log", "cms-11-plain.log", "zgc-25.log", "legacy/g1-8.log", "openj9/gencon.log", "legacy/cms-8.log");

    private Path folder;

    @BeforeTry
    void start() throws IOException {
        folder = Files.createTempDirectory("heapflux-copies-");
    }

    @AfterTry
    void stop() throws IOException {
        PathUtils.deleteDirectory(folder);
    }

    @Property(tries = 120, seed = "5", shrinking = ShrinkingMode.OFF)
    void aRingThatWasCopiedTwiceCountsOnce(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String log = Replay.fixture(LOGS.get(random.nextInt(LOGS.size())));
        int second = lineAfter(log, 0.3 + random.nextDouble() / 10);
        int third = lineAfter(log, 0.6 + random.nextDouble() / 10);
        // The first copy was made in mid-line.
        int copied = third + random.nextInt(log.length() - third);
        write("monday/gc.log.0", log.substring(0, second));
        write("monday/gc.log.1", log.substring(second, third));
        write("monday/gc.log", log.substring(third, copied));
        write("tuesday/gc.log.1", log.substring(second, third));
        write("tuesday/gc.log.0", log.substring(third));

        assertSameEvents(log);
    }

    @Property(tries = 60, seed = "6", shrinking = ShrinkingMode.OFF)
    void stretchesThatOverlapAnywhereCountOnceInAnyForm(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String log = Replay.fixture(LOGS.get(random.nextInt(LOGS.size())));
        String later = log.substring(lineAfter(log, 0.2 + random.nextDouble() / 5));
        write("z.txt", log.substring(0, lineAfter(log, 0.7 + random.nextDouble() / 5)));
        Files.write(folder.resolve("a.txt"), (random.nextBoolean() ? SavedForm.GZIP : SavedForm.CRLF).save(later));

        assertThat(assertSameEvents(log).notes()).contains("overlaps");
    }

    @Example
    void logsThatShareOneLineAreBothReadAndNoted() throws IOException {
        write("a.log", jdk8(0, 10, 0));
        write("b.log", jdk8(5, 6, 0) + jdk8(6, 10, 300));
        Replay replay = Replay.of(folder);

        assertThat(replay.collections()).hasSize(15);
        assertThat(replay.notes()).contains("may count twice");
    }

    @Example
    void renamedJdk8PartsJoinByTheStartOfTheirJvm() throws IOException {
        write("old/gc.log.0", jdk8(0, 10, 0));
        write("saved.txt", jdk8(10, 20, 0));
        write("old/gc.log.2", jdk8(20, 30, 0));

        assertSameEvents(jdk8(0, 30, 0));
    }

    @Example
    void renamedJdk8PartsWithoutDatesJoinIfTheyKeepPace() throws IOException {
        write("b.log", undated(jdk8(0, 10, 0)));
        write("a.log", undated(jdk8(10, 20, 0)));
        assertThat(assertSameEvents(undated(jdk8(0, 20, 0))).notes()).contains("was read as the next part");

        write("c.log", undated(jdk8(40, 50, 0)));
        write("d.log", undated(jdk8(20, 30, 0)).replace("20480K", "90112K"));
        assertThat(Replay.of(folder).runIds()).hasSize(3);
    }

    @Example
    void theLaterLogOfAReplicaIsNoPart() throws IOException {
        write("one/gc.log", jdk8(0, 10, 0));
        write("two/gc.log", jdk8(10, 20, 300));

        assertThat(Replay.of(folder).runIds()).hasSize(2);
    }

    private Replay assertSameEvents(String log) {
        Replay replay = Replay.of(folder);
        List<Event> whole = Replay.of(log).withoutProvenance();
        assertThat(replay.withoutProvenance()).isEqualTo(whole);
        return replay;
    }

    /** One GC a second, of a JVM that started so many milliseconds after the minute. */
    private static String jdk8(int from, int to, int startMs) {
        StringBuilder log = new StringBuilder();
        for (int gc = from; gc < to; gc++) {
            log.append(("2027-01-02T03:04:%02d.%03d+0000: %d.000: [GC (Allocation Failure)  9216K->1024K(20480K),"
                            + " 0.00100%02d secs]\n")
                    .formatted(gc + 1, startMs, gc + 1, gc));
        }
        return log.toString();
    }

    private static String undated(String log) {
        return log.replaceAll("(?m)^\\S+ ", "");
    }

    private static int lineAfter(String log, double share) {
        return log.indexOf('\n', (int) (log.length() * share)) + 1;
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
