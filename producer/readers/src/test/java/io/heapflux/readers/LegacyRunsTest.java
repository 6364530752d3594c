package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic logs in the shape of JDK 8's. */
class LegacyRunsTest {
    private static final String BANNER = """
            OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on Oct  4 2025 15:59:40
            CommandLine flags: -XX:MaxHeapSize=4194304 -XX:+PrintGC -XX:+UseParallelGC
            """;
    private static final String ROTATED = "2027-01-02 03:04:05 GC log file created gc.log.1\n" + BANNER;

    @Test
    void aG1LogThatBeginsWithAFullGcKeepsItsCollector() {
        String small = "0.500: [Full GC 5120K->2048K(7168K), 0.0200000 secs]\n";
        String sizes = "   [Eden: 2048.0K(5120.0K)->0.0B(2048.0K) Survivors: 0.0B->0.0B"
                + " Heap: 5120.0K(7168.0K)->2048.0K(7168.0K)]\n";
        String large = "0.500: [Full GC (System.gc())  20M->2048K(64M), 0.0200000 secs]\n";

        assertThat(Replay.of(small + sizes).starts().get(0).getCollector()).isEqualTo("G1");
        assertThat(Replay.of(large).starts().get(0).getCollector()).isEqualTo("G1");
        assertThat(Replay.of(small).starts().get(0).getCollector()).isNull();
    }

    @Test
    void rotatedPartsAreOneRunInTheOrderOfTheirTimes(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("gc.log.2"), ROTATED + pause(10));
        Files.writeString(folder.resolve("gc.log.0"), ROTATED + pause(20));
        Files.writeString(folder.resolve("gc.log.1.current"), ROTATED + pause(30));
        Replay replay = Replay.of(folder);

        assertThat(replay.runIds()).hasSize(1);
        assertThat(replay.pauseNanos()).containsExactly(10_000_000L, 20_000_000L, 30_000_000L);
        assertThat(replay.starts().get(0).getUsedBytes()).isNull();
        assertThat(replay.starts().get(0).getCollector()).isEqualTo("Parallel");
        assertThat(replay.notes()).contains("begins after the process's start");
    }

    @Test
    void aNewBannerOrAFallingUptimeBeginsARun() {
        assertThat(Replay.of(BANNER + pause(10) + BANNER + pause(20)).runIds()).hasSize(2);
        assertThat(Replay.of(pause(20) + pause(10)).runIds()).hasSize(2);
        assertThat(Replay.of(BANNER + pause(10) + ROTATED + pause(20)).runIds()).hasSize(1);
    }

    @Test
    void theHeapSummaryOfAThreadDumpEndsNoRun() {
        Replay replay = Replay.of(pause(10) + "Heap\n PSYoungGen      total 1000K, used 20K\n" + pause(20));

        assertThat(replay.events()).hasSize(3).allMatch(event -> event.getEnd() == null);
    }

    @Test
    void aLastPauseOfG1WithoutItsSizesIsCutShort() {
        String log = Replay.fixture("legacy/g1-8.log");
        Replay replay = Replay.of(log.substring(0, log.lastIndexOf("   [Eden")));

        assertThat(replay.pauseNanos()).hasSize(5);
        assertThat(replay.notes()).contains("is cut short");
    }

    private static String pause(int second) {
        return second + ".000: [GC (Allocation Failure)  900K->300K(4000K), 0.0" + second + " secs]\n";
    }
}
