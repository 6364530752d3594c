package io.heapflux.readers;

import static io.heapflux.readers.Replay.KB;
import static io.heapflux.readers.Replay.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.schemas.events.AppState;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** All lines are synthetic. */
class ArkTest {
    private static final String LOG = Replay.fixture("ark/hilog-synthetic.log");
    private static final List<Long> PAUSES = List.of(35_125_000L, 240_500_000L, 1_750_000L, 12_500_000L, 6_500_000L);

    @Test
    void eachProcessIsARunNamedByItsBundle() {
        Replay log = Replay.of(LOG);

        assertThat(log.bodies(event -> event.getStart() == null ? null : event.getService()))
                .containsExactly("com.example.notes", "com.example.maps");
        assertThat(log.starts())
                .extracting(RunStart::getInstance, RunStart::getCoverage)
                .containsExactly(tuple("5120", Coverage.complete), tuple("7004", Coverage.filtered));
        assertThat(log.collections())
                .extracting(
                        GcCollection::getKind,
                        GcCollection::getCause,
                        GcCollection::getMarkReason,
                        GcCollection::getBlocking)
                .containsExactly(
                        tuple(GcKind.young, "Allocate object failed", null, true),
                        tuple(GcKind.full, "Switch to background", null, true),
                        tuple(GcKind.old, "Idle time task", "Idle time task", false),
                        tuple(GcKind.shared, "Shared reach limit", null, true));
        assertThat(log.collections())
                .extracting(GcCollection::getAppState)
                .containsExactly(
                        new AppState(false, true, false, true),
                        new AppState(true, false, false, false),
                        new AppState(false, false, true, false),
                        null);
        assertThat(log.pauseNanos()).isEqualTo(PAUSES);
        assertThat(log.report().unrecognisedLines()).isZero();
    }

    @Test
    void aBlockGivesPhasesSpacesAndSurvival() {
        GcCollection young = Replay.of(LOG).collections().get(0);

        assertThat(young.getHeap()).isEqualTo(new Usage(12800 * KB, 6400 * KB, 16 * MB, 14848 * KB));
        assertThat(young.getFreedBytes()).isEqualTo(6400 * KB);
        assertThat(young.getPhases())
                .containsExactly(new Phase("Mark", 9_500_000L), new Phase("Evacuate", 24_750_000L));
        assertThat(young.getSpaces())
                .containsExactly(
                        new Space("SemiSpace", Generation.young, new Usage(null, MB, 8 * MB, 4 * MB)),
                        new Space("OldSpace", Generation.old, new Usage(null, 5376 * KB, null, 6 * MB)));
        assertThat(young.getCopiedBytes()).isEqualTo(MB);
        assertThat(young.getPromotedBytes()).isEqualTo(512 * KB);
        assertThat(young.getNativeMemory().getBindingAfterBytes()).isEqualTo(640 * KB);
        assertThat(young.getNativeMemory().getRuntimeAfterBytes()).isEqualTo(1280 * KB);
    }

    @Test
    void continuationLinesNeedNoPrefix() {
        String indented = LOG.replaceAll("(?m)^.*ArkCompiler: (?!\\[gc])", " ".repeat(60));
        assertThat(Replay.of(indented).events()).isEqualTo(Replay.of(LOG).events());
    }

    @Test
    void theBlocksOfTwoThreadsMayInterleave() {
        List<String> main =
                LOG.lines().filter(line -> line.contains("08:15:02.400")).toList();
        String both = main.stream()
                .map(line -> line + "\n" + line.replace(" 5120 I", " 5140 I").replace("9.5 ", "4.5 ") + "\n")
                .collect(Collectors.joining());

        assertThat(Replay.of(both).collections())
                .extracting(gc -> gc.getPhases().get(0).getDurationNs(), GcCollection::getCopiedBytes)
                .containsExactly(tuple(9_500_000L, MB), tuple(4_500_000L, MB));
    }

    @Test
    void headlinesAloneGiveTheirTotalsAsPauses() {
        for (String searched : List.of("[gc]", " MB, ")) {
            String found =
                    LOG.lines().filter(line -> line.contains(searched)).collect(Collectors.joining("\n", "", "\n"));
            assertThat(Replay.of(found).pauseNanos())
                    .containsExactlyInAnyOrder(35_125_000L, 240_500_000L, 12_500_000L, 6_500_000L);
        }
    }

    @Test
    void aBlockThatIsCutShortIsLeftOutAndADamagedOneIsCounted() {
        Replay cut = Replay.of(LOG.substring(0, LOG.indexOf("SharedOldSpace")));
        assertThat(cut.collections()).hasSize(3);
        assertThat(cut.notes()).contains("cut short");

        Replay damaged = Replay.of(LOG.replace("240.5(+0)ms", "240.5(+0"));
        assertThat(damaged.collections()).hasSize(3);
        assertThat(damaged.report().unrecognisedLines()).isEqualTo(1);
    }

    @Test
    void exponentsAreReadAndNanIsUnknown() {
        Replay log = Replay.of("""
                [gc]  [ HPP YoungGC ] 1.5e+03 (nan) -> 2 (-nan) MB, 2.5e-05(+0)ms, Other
                [gc]  [ UnknownType ] nan (nan) -> nan (nan) MB, nan(+nan)ms, Other
                """);
        assertThat(log.collections().get(0).getHeap()).isEqualTo(new Usage(1500 * MB, 2 * MB, null, null));
        assertThat(log.pauseNanos()).containsExactly(25L);
        assertThat(log.collections().get(1).getPausesUnreported()).isTrue();
    }
}
