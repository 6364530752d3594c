package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.GcCollection;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.Registered;
import jdk.jfr.Timespan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recordings with some events off. Collectors that this JVM does not run are played by events with JDK 9's names. */
class JfrSettingsTest {
    private static final long MS = 1_000_000;
    private static final String STALL = "jdk.ZAllocationStall";
    private static final String SETTING = "jdk.ActiveSetting";

    @TempDir
    Path folder;

    @Name("com.oracle.jdk.GarbageCollection")
    static final class PlayedGc extends Event {
        int gcId;
        String name = "";
        String cause = "Played";

        @Timespan
        long sumOfPauses;

        @Timespan
        long longestPause;

        static void play(int gcId, String name, long sumMs, long longestMs) {
            PlayedGc event = new PlayedGc();
            event.gcId = gcId;
            event.name = name;
            event.sumOfPauses = sumMs * MS;
            event.longestPause = longestMs * MS;
            event.commit();
        }
    }

    @Registered(false)
    @Name("com.oracle.jdk.ZAllocationStall")
    static final class PlayedStall extends Event {}

    @Test
    void cyclesThatPauseTwiceKeepTheirPausesWithoutPauseEvents() throws IOException {
        Replay replay = record(recording -> {}, () -> {
            PlayedGc.play(0, "ConcurrentMarkSweep", 30, 25);
            PlayedGc.play(1, "ConcurrentMarkSweep", 4, 4);
            PlayedGc.play(2, "G1Old", 9, 7);
        });

        assertThat(replay.pauseNanos()).containsExactly(5 * MS, 25 * MS, 4 * MS, 2 * MS, 7 * MS);
        assertThat(replay.collections()).map(GcCollection::getGcId).containsExactly(0L, 2L);
        assertThat(replay.collections()).noneMatch(GcCollection::getPausesUnreported);
        assertThat(replay.notes()).contains("Enable jdk.GCPhasePause", "Enable jdk.GCHeapSummary");
    }

    @Test
    void thePausesOfOtherCyclesAreUnknown() throws IOException {
        Replay replay = record(recording -> {}, () -> PlayedGc.play(0, "Z", 6, 3));

        assertThat(replay.pauseNanos()).isEmpty();
        assertThat(replay.collection(0).getPausesUnreported()).isTrue();
    }

    @Test
    void stallsAreKnownOnlyWhereTheRecordingShowsThatTheyWereOn() throws IOException {
        assertThat(stallsAreKnown(recording -> {})).isFalse();
        assertThat(stallsAreKnown(recording -> recording.enable(SETTING))).isFalse();
        assertThat(stallsAreKnown(recording -> {
                    recording.enable(SETTING);
                    recording.enable(STALL);
                }))
                .isTrue();
        assertThat(Replay.of(JfrCollectorsTest.recording("zgc-generational-21")).collections())
                .noneMatch(GcCollection::getStallsUnreported);
    }

    @Test
    void aStallInALaterChunkShowsThatStallsWereOn() throws IOException {
        Consumer<Recording> settings = recording -> {
            FlightRecorder.register(PlayedStall.class);
            // It marks each chunk's end, at which the reader sends what the chunk held.
            recording.enable("jdk.GCConfiguration").with("period", "everyChunk");
        };
        Replay replay = record(settings, () -> {
            PlayedGc.play(0, "Z", 0, 0);
            // Each start and stop of a recording begins a new chunk.
            try (Recording other = new Recording()) {
                other.start();
            }
            new PlayedStall().commit();
        });

        assertThat(replay.stalls()).hasSize(1);
        assertThat(replay.collection(0).getStallsUnreported()).isFalse();
    }

    @Test
    void pausesAreKeptWithoutTheirCollections() throws IOException {
        Replay replay = record(recording -> recording.enable("jdk.GCPhasePause"), () -> {
            for (int i = 0; i < 13; i++) {
                System.gc();
            }
        });

        assertThat(replay.pauses()).hasSizeGreaterThanOrEqualTo(13);
        assertThat(replay.starts().get(0).getCoverage()).isEqualTo(Coverage.filtered);
        assertThat(replay.notes()).contains("Enable jdk.GarbageCollection");
    }

    @Test
    void aThresholdMakesCountsLowerBounds() throws IOException {
        Replay replay = record(
                recording -> {
                    recording.enable(SETTING);
                    recording.enable("jdk.GarbageCollection").withThreshold(Duration.ofNanos(1000));
                },
                System::gc);

        assertThat(replay.starts().get(0).getCoverage()).isEqualTo(Coverage.filtered);
    }

    @Test
    void settingsAreNotBlamedForARunWithoutGcs() throws IOException {
        Replay replay = record(recording -> recording.enable(SETTING), () -> {});

        assertThat(replay.notes()).contains("None ended while it was recorded.").doesNotContain("settings");
    }

    private boolean stallsAreKnown(Consumer<Recording> settings) throws IOException {
        return !record(settings, () -> PlayedGc.play(0, "Z", 0, 0))
                .collection(0)
                .getStallsUnreported();
    }

    private Replay record(Consumer<Recording> settings, Runnable work) throws IOException {
        Path file = folder.resolve("played.jfr");
        try (Recording recording = new Recording()) {
            FlightRecorder.register(PlayedGc.class);
            settings.accept(recording);
            recording.start();
            work.run();
            recording.stop();
            recording.dump(file);
        } finally {
            FlightRecorder.unregister(PlayedGc.class);
            FlightRecorder.unregister(PlayedStall.class);
        }
        return Replay.of(file);
    }
}
