package io.heapflux.pipeline.report;

import static io.heapflux.pipeline.Script.MS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Bracket;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RuntimeReportTest {
    private static final long KB = 1024;
    private static final long MB = KB * KB;

    @Test
    void artPrintsItsStatsAndTheRosAllocDump() throws IOException {
        Script script = new Script()
                .start(0)
                .gc(1000, Script.heap(90, 40, 100))
                .snapshot(
                        10_000,
                        3,
                        600,
                        new Bracket(8, 1L, 1L, 502L, 10L, 80L),
                        new Bracket(2048, 2L, 8L, 14L, 1L, 4096L));

        assertThat(print(RuntimeReport.art(), script.events)).isEqualTo("""
                art.gc.gc-count: 1
                art.gc.gc-time: 1
                art.gc.bytes-allocated: 90
                art.gc.bytes-freed: 50
                art.gc.blocking-gc-count: 1
                art.gc.blocking-gc-time: 1
                art.gc.gc-count-rate-histogram: 1:1
                art.gc.blocking-gc-count-rate-histogram: 1:1
                RosAlloc stats:
                Bracket 0 (8): #runs=1 #pages=1 (4KB) #metadata_bytes=80B #slots=502 (3KB) #used_slots=10 (80B)
                Bracket 1 (2048): #runs=2 #pages=8 (32KB) #metadata_bytes=4KB #slots=14 (28KB) #used_slots=1 (2048B)
                Large #allocations=3 #pages=600 (2MB)
                Total #total_bytes=2MB #metadata_bytes=4KB #used_bytes=2MB

                """);
    }

    @Test
    void artsSizesChangeUnitAtThreeKbTwoMbAndOneGb() {
        assertThat(LongStream.of(3 * KB - 1, 3 * KB, 2 * MB - 1, 2 * MB, KB * MB - 1, KB * MB)
                        .mapToObj(ArtLayout::size))
                .containsExactly("3071B", "3KB", "2047KB", "2MB", "1023MB", "1GB");
    }

    @Test
    void openJ9PrintsWhatWasAllocatedBeforeEachGc() throws IOException {
        Consumer<Allocation> counters = allocation -> {
            for (int field = 1; field <= 10; field++) {
                allocation.put(field, field == 3 ? 5000L : (long) field);
            }
        };
        Script script = new Script()
                .allocation(1, 0, counters)
                .allocation(2, 0, counters)
                .gc(3)
                .allocation(4, 0, allocation -> allocation.setDirectBytes(77L))
                .gc(5)
                .allocation(6, 0, counters);

        assertThat(print(RuntimeReport.openJ9(), script.events)).isEqualTo("""
                ---------- Allocation Statistics ----------
                TLH Refresh Count Total:                  6
                TLH Refresh Count Fresh:                  2
                TLH Refresh Count Reused:                 4
                TLH Refresh Bytes Total:               9986
                TLH Refresh Bytes Fresh:              10000
                TLH Discarded Bytes:                     14
                TLH Refresh Bytes Reused:                10
                TLH Requested Bytes:                     12
                TLH Max Abandoned List Length:            8
                Normal Allocated Count:                  18
                Normal Allocated Bytes:                  20
                ---------- Allocation Statistics ----------
                Normal Allocated Bytes:                  77
                """);
    }

    @Test
    void arkPrintsEachGcAndItsRunningSummary() throws IOException {
        Script script =
                new Script("run", "engine").gc(1, youngGc(2 * MS, 256 * KB)).gc(2, youngGc(4_123_456, 512 * KB));

        assertThat(print(RuntimeReport.ark(), script.events).lines().map(String::stripTrailing))
                .containsSubsequence(
                        "[gc]  [ HPP YoungGC ] 3 (8) -> 1.5 (8) MB, 4.12346(+0)ms, GCReason: Allocate object failed, MarkReason: Not ConcurrentMark",
                        "[gc] IsInBackground: 1; SensitiveStatus: 0; StartupStatus: 0; BundleName: shop; Young: 2097152; Old: 0; TotalCommit8388608",
                        "[gc] /***************** GC Duration statistic: ****************/",
                        "[gc] TotalGC:                 4.12346 ms",
                        "ConcurrentMark pause:    0       ms",
                        "Evacuate:                1.5     ms",
                        "[gc] /****************** GC Memory statistic: *****************/",
                        "[gc] AllSpaces        used:    1536KB     committed:    8192KB",
                        "ActiveSemiSpace  used:     512KB     committed:    2048KB",
                        "NativeBindingSize:       nan     KB",
                        "[gc] Young copied rate:       0.25",
                        "Young survival rate:     0.3125",
                        "[gc] /***************** GC summary statistic: *****************/",
                        "[gc] YoungGC occurs count     2",
                        "YoungGC max pause:       4.12346 ms",
                        "YoungGC min pause:       2       ms",
                        "YoungGC average pause:   3.06173 ms",
                        "Young average copied rate:0.1875",
                        "[gc] /******************* GCStats statistic: *******************/",
                        "[gc] YoungGC occurs count     2",
                        "[gc] /****************** GC Memory statistic: *****************/");
    }

    private static Consumer<GcCollection> youngGc(long pauseNs, long copied) {
        return Script.pausing(pauseNs)
                .andThen(Script.heap(3 * MB, 3 * MB / 2, 8 * MB))
                .andThen(Script.phases("Evacuate", 1.5))
                .andThen(gc -> {
                    gc.setCause("Allocate object failed");
                    gc.setAppState(new AppState(true, false, false, false));
                    gc.setCopiedBytes(copied);
                    gc.setPromotedBytes(128 * KB);
                    gc.setSpaces(List.of(
                            new Space("SemiSpace", Generation.young, new Usage(2 * MB, copied, 2 * MB, 2 * MB))));
                });
    }

    @Test
    void arkPrintsTheSharedHeapInItsOwnForm() throws IOException {
        Script script = new Script("run", "engine")
                .gc(
                        1,
                        Script.heap(2 * MB, MB, 4 * MB)
                                .andThen(Script.phases("SuspendAll", 0.25))
                                .andThen(gc -> gc.setKind(GcKind.shared)));

        assertThat(print(RuntimeReport.ark(), script.events))
                .containsSubsequence(
                        "[ SharedGC ] 2 (4) -> 1 (4) MB, 1ms, GCReason: Other",
                        "SuspendAll:              0.25    ms",
                        "SharedOldSpace         used:",
                        "NativeLimitCM:",
                        "SharedHeap average alive rate:0.25",
                        "SharedGCStats statistic")
                .doesNotContain("IsInBackground");
    }

    @Test
    void numbersAreAsACppStreamPrintsThem() {
        assertThat(Stream.of(0.0, 0.0001, 0.00001234, 999_999.4, 999_999.5, 1_234_567.0, null)
                        .map(ArkText::number))
                .containsExactly("0", "0.0001", "1.234e-05", "999999", "1e+06", "1.23457e+06", "nan");
    }

    @Test
    void interleavedRunsArePrintedOneAfterTheOtherAndRepeatsOnce() throws IOException {
        Script one = new Script("one", "engine");
        Script two = new Script("two", "hotspot");
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            events.addAll(List.of(one.gc(i).events.get(i), two.gc(i).events.get(i), one.events.get(i / 2)));
        }
        assertThat(print(RuntimeReport.ark(), events))
                .isEqualTo("# shop (run one)\n" + print(RuntimeReport.ark(), one.events) + "# shop (run two)\n"
                        + print(RuntimeReport.ark(), two.events));
    }

    private static String print(Report report, List<Event> events) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (report) {
            Replay replay = new Replay(report::add);
            events.forEach(replay);
            replay.finish();
            report.write(new Report.Input(0, 0, List.of()), out);
        }
        return out.toString(UTF_8);
    }
}
