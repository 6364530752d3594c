package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RotationTest {
    @TempDir
    Path folder;

    /** Cuts at line breaks, wherever in a collection they fall. */
    private static String[] thirds(String log) {
        int first = log.indexOf('\n', log.length() / 3) + 1;
        int second = log.indexOf('\n', log.length() * 2 / 3) + 1;
        return new String[] {log.substring(0, first), log.substring(first, second), log.substring(second)};
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** A third of each of these holds no whole collection or no time, or looks like a process's first moments. */
    private static final List<String> TOO_SHORT = List.of(
            "android/anr-synthetic.log",
            "graal/jdk17-synthetic.log",
            "legacy/cms-8-all-flags.log",
            "legacy/parallel-8-comma.log",
            "legacy/serial-8.log",
            "openj9/java6.log",
            "v8/node4-nvp-synthetic.log",
            "v8/node12.log",
            "v8/node20-verbose.log",
            "v8/node20-workers.log");

    static Stream<String> rotatable() {
        return Replay.FIXTURES.stream().filter(name -> !TOO_SHORT.contains(name));
    }

    @ParameterizedTest
    @MethodSource("rotatable")
    void aRingIsOrderedByItsContent(String name) throws IOException {
        String[] parts = thirds(Replay.fixture(name));
        write("gc.log.2", parts[0]);
        Files.write(folder.resolve("gc.log.0.gz"), SavedForm.gzip(parts[1]));
        write("gc.log.1", parts[2]);
        write("gc.log", "");

        Replay replay = Replay.of(folder);

        assertThat(replay.events()).extracting(Event::getService).noneMatch(service -> service.contains(".log"));
        assertThat(replay.withoutProvenance()).isEqualTo(Replay.ofFixture(name).withoutProvenance());
    }

    @ParameterizedTest
    @ValueSource(strings = {"^$", "(?m)^\\[[0-9.]+s\\]"})
    void partsJoinByTheirIdsUnderAnyNameAndWithoutTime(String removed) throws IOException {
        String log = Replay.fixture("g1-17.log").replaceAll(removed, "");
        String[] parts = thirds(log);

        assertThat(Replay.of(write("a.txt", parts[2]), write("b.txt", parts[0]), write("c.txt", parts[1]))
                        .withoutProvenance())
                .isEqualTo(Replay.of(log).withoutProvenance());
    }

    @Test
    void aZipHoldsARing() throws IOException {
        String[] parts = thirds(Replay.fixture("g1-17.log"));
        Path zip = Files.write(folder.resolve("logs.zip"), SavedForm.zip(parts[1], parts[2], parts[0]));

        assertThat(Replay.of(zip).withoutProvenance())
                .isEqualTo(Replay.ofFixture("g1-17.log").withoutProvenance());
    }

    @Test
    void aMissingPartIsNoted() throws IOException {
        String[] parts = thirds(Replay.fixture("g1-17.log"));
        Replay replay = Replay.of(write("gc.log.0", parts[0]), write("gc.log.2", parts[2]));

        assertThat(replay.runIds()).hasSize(1);
        assertThat(replay.notes()).contains("Collections are missing");
        assertThat(replay.events().get(replay.events().size() - 1).getSequence())
                .isGreaterThan(replay.events().size());
    }

    @Test
    void twoProcessesInOneRingStayApart() throws IOException {
        String[] g1 = thirds(Replay.fixture("g1-17.log"));
        String[] serial = thirds(Replay.fixture("serial-11.log"));
        for (int i = 0; i < 3; i++) {
            write("gc.log." + i, g1[i]);
            write("gc.log." + (i + 3), serial[i]);
        }

        assertThat(Replay.of(folder).withoutProvenance())
                .containsExactlyInAnyOrderElementsOf(
                        Replay.of(String.join("", g1) + String.join("", serial)).withoutProvenance());
    }

    @Test
    void containersThatComposeInterleavesStayApart() {
        List<String> g1 = Replay.fixture("g1-17.log").lines().toList();
        List<String> zgc = Replay.fixture("zgc-21-plain.log").lines().toList();
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < g1.size(); i++) {
            log.append("shop-1  | ").append(g1.get(i)).append('\n');
            log.append(i < zgc.size() ? "cart-1  | " + zgc.get(i) + "\n" : "");
        }

        assertThat(Replay.of(log.toString()).starts()).extracting("collector").containsExactlyInAnyOrder("G1", "ZGC");
    }

    @Test
    void aZgcLogThatBeginsAfterACyclesPausesStillReportsPauses() {
        String log = Replay.fixture("zgc-17.log");
        String tail = log.substring(log.lastIndexOf('\n', log.indexOf("GC(2) Metaspace")) + 1);

        assertThat(Replay.of(tail).collections()).hasSize(2).noneMatch(GcCollection::getPausesUnreported);
    }

    @Test
    void aZgcLogWithoutTagsCanBeginWithAStallAndTheTailsOfTwoCycles() {
        Replay replay = Replay.of("""
                [5.000s] Allocation Stall (main) 1.000ms
                [5.001s] GC(9) y: Young Generation 300M(78%)->128M(33%) 0.012s
                [5.001s] GC(9) Minor Collection (Allocation Rate) 300M(78%)->128M(33%) 0.012s
                [5.009s] GC(8) Major Collection (Warmup) 218M(57%)->88M(23%) 0.051s
                """);

        assertThat(replay.stalls()).hasSize(1);
        assertThat(replay.collections()).hasSize(2).noneMatch(GcCollection::getPausesUnreported);
    }
}
