package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Event;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** GCs whose lines never reached the log count as lost. */
class DroppedLinesTest {
    private static final String DROP = "[9.000s][warning][    ]    812 messages dropped due to async logging\n";

    private static String young(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id ->
                        "[9.000s][info][gc] GC(" + id + ") Pause Young (Allocation Failure) 9M->1M(20M) 1.000ms\n")
                .collect(Collectors.joining());
    }

    private static long lost(Replay replay) {
        return replay.runIds().stream()
                .mapToLong(run -> {
                    List<Long> numbers = replay.events().stream()
                            .filter(event -> event.getRun().equals(run))
                            .map(Event::getSequence)
                            .sorted()
                            .toList();
                    return numbers.get(numbers.size() - 1) + 1 - numbers.size();
                })
                .sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {DROP, ""})
    void aGapInTheIdsIsLostInAFileAndWhenFollowed(String notice, @TempDir Path folder) throws Exception {
        String log = young(0, 5) + notice + young(105, 110) + young(111, 112);
        Path file = Files.writeString(folder.resolve("gc.log"), log);

        assertThat(lost(Replay.of(file))).isEqualTo(101);
        assertThat(Replay.of(file).notes().contains("-Xlog:async")).isEqualTo(!notice.isEmpty());
        try (Sidecar sidecar = new Sidecar(folder.resolve("state"), file.toString())) {
            sidecar.waitForSilence();
            assertThat(sidecar.lostEvents()).isEqualTo(101);
        }
    }

    @Test
    void aGcThatHadBegunBeforeTheLastDropIsLost() {
        String begun = "[9.000s][info][gc,start] GC(5) Pause Young (Allocation Failure)\n";

        assertThat(lost(Replay.of(young(0, 5) + begun + DROP + "[9.000s][info][gc,heap,exit] Heap\n")))
                .isEqualTo(1);
        String full = young(9, 10).replace("Young", "Full");
        assertThat(lost(Replay.of(young(0, 5) + DROP + full + "[9.000s][info][gc,heap,exit] Heap\n")))
                .isEqualTo(4);
    }

    @Test
    void shenandoahLosesCyclesOnlyOnceItHasDroppedLines() {
        String log = Replay.fixture("shenandoah-17-plain.log");
        String skipping = log.replaceAll("(?m)^.* GC\\(14\\) .*\n", "");

        assertThat(lost(Replay.of(skipping))).isZero();
        assertThat(lost(Replay.of(skipping.replaceFirst("(?m)^(?=.* GC\\(15\\) )", DROP))))
                .isEqualTo(1);
    }

    @Test
    void anIdThatIsLoggedLateIsNotLost() {
        String undo = "[9.000s][info][gc] GC(3) Concurrent Undo Cycle\n";
        String log = young(0, 2)
                + young(2, 3).replace("Young (", "Young (Concurrent Start) (")
                + young(4, 5)
                + undo
                + undo.replace("Cycle", "Cycle 1.000ms")
                + young(5, 6);

        assertThat(lost(Replay.of(log))).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"g1-17.log", "serial-11.log", "zgc-21-plain.log", "shenandoah-generational-25.log"})
    void aCleanLogLosesNothingWhereverItBegins(String name) {
        String log = Replay.fixture(name);
        for (int from = 0; from < log.length() * 2 / 3; from = log.indexOf('\n', from + 300) + 1) {
            assertThat(lost(Replay.of(log.substring(from)))).as("from %d", from).isZero();
        }
    }
}
