package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.readers.RotatingLog.Way;
import io.heapflux.readers.follow.PipeFollower;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.RunEnd;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowTest {
    private static final String HEADER = "[0.004s][info][gc] Using Serial\n";

    @TempDir
    Path folder;

    RotatingLog log;
    Sidecar sidecar;

    @BeforeEach
    void start() throws IOException {
        log = new RotatingLog(folder.resolve("logs"));
        sidecar = new Sidecar(folder.resolve("state"), folder + "/l*/*.log");
    }

    @AfterEach
    void stop() throws IOException {
        sidecar.close();
    }

    /** Pause N ends at N + 1 seconds and takes N + 1 ms. */
    static String pauses(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> "[" + (id + 1) + ".000s][info][gc] GC(" + id
                        + ") Pause Young (Allocation Failure) 9M->1M(20M) " + (id + 1) + ".000ms\n")
                .collect(Collectors.joining());
    }

    @Test
    void aHalfWrittenLineWaitsAndAWholeOneDoesNotWaitForTheNext() throws Exception {
        String text = HEADER + pauses(0, 2);
        log.write(text.substring(0, text.length() - 5));
        sidecar.waitForSilence();
        assertThat(ids()).containsExactly(0L);

        log.write(text.substring(text.length() - 5));
        sidecar.waitForSilence();
        assertThat(sidecar.received().pauseNanos()).containsExactly(1_000_000L, 2_000_000L);
        assertThat(sidecar.received().starts()).singleElement().matches(start -> !start.getImported());
        assertThat(sidecar.findings.unrecognisedLines()).isZero();
    }

    @Test
    void afterAStopNothingIsSentAgain() throws Exception {
        log.write(HEADER + pauses(0, 2));
        sidecar.stop();
        assertThat(ids()).containsExactly(0L, 1L);

        sidecar.restart();
        sidecar.waitForSilence();
        assertThat(sidecar.repeats).isZero();
    }

    @Test
    void logsInOneFolderKeepTheirOwnPartsThoughTheirNamesBeginAlike() throws Exception {
        Path logs = Files.createDirectories(folder.resolve("logs"));
        Files.writeString(logs.resolve("app.log"), HEADER + pauses(0, 2));
        Files.writeString(logs.resolve("app-b.log"), HEADER.replace("4s", "5s") + pauses(0, 1));
        sidecar.waitForSilence();

        Files.move(logs.resolve("app-b.log"), logs.resolve("app-b.log.0"));
        Files.writeString(logs.resolve("app-b.log"), pauses(1, 3));
        sidecar.waitForSilence();

        assertThat(sidecar.topic)
                .filteredOn(event -> event.getCollection() != null)
                .extracting(event ->
                        event.getService() + " " + event.getCollection().getGcId())
                .containsExactlyInAnyOrder("app 0", "app 1", "app-b 0", "app-b 1", "app-b 2");
    }

    @Test
    void uptimeIsMovedToWhenTheFileWasWrittenByWholeWindows() throws Exception {
        log.write(HEADER + pauses(0, 9000));
        sidecar.waitForSilence();

        // The file was written at 03:04:06.
        assertThat(Instant.EPOCH.plusNanos(sidecar.topic.get(9000).getEndNs())).isEqualTo("2027-01-02T03:04:00Z");
    }

    @Test
    void aRunGoesOnAfterARestartThoughItsBeginningIsGone() throws Exception {
        log.write(HEADER + pauses(0, 10));
        sidecar.waitForSilence();
        log.rotate(Way.RENAME);
        log.deleteRotatedParts();
        log.write(pauses(10, 20));
        sidecar.restart();
        sidecar.waitForSilence();

        assertThat(ids()).isEqualTo(LongStream.range(0, 20).boxed().toList());
        assertThat(sidecar.received().runIds()).hasSize(1);
        assertThat(sidecar.lostEvents() + sidecar.repeats).isZero();
    }

    @Test
    void aPartThatWasGoneBeforeItWasReadIsCountedAsLost() throws Exception {
        log.write(HEADER + pauses(0, 10));
        sidecar.waitForSilence();
        log.rotate(Way.RENAME);
        log.write(pauses(10, 30));
        log.rotate(Way.RENAME);
        log.deleteRotatedParts();
        log.write(pauses(30, 35));
        sidecar.restart();
        sidecar.waitForSilence();

        assertThat(sidecar.received().runIds()).hasSize(1);
        assertThat(ids()).hasSize(15);
        assertThat(sidecar.lostEvents()).isEqualTo(20);
    }

    @Test
    void anotherJvmWhoseBeginningIsGoneTooIsAnotherRun() throws Exception {
        log.write(HEADER + pauses(0, 50));
        sidecar.waitForSilence();
        log.rotate(Way.RENAME);
        log.deleteRotatedParts();
        log.write(pauses(10, 20));
        sidecar.restart();
        sidecar.waitForSilence();

        assertThat(sidecar.received().runIds()).hasSize(2);
        assertThat(ids()).hasSize(60);
    }

    @Test
    void aJvmThatOverwritesTheLogEndsTheRunBefore() throws Exception {
        log.write(HEADER + pauses(0, 3));
        sidecar.waitForSilence();
        Files.writeString(log.file, HEADER + pauses(0, 8).replace("9M", "8M"));
        sidecar.waitForSilence();

        assertThat(sidecar.received().runIds()).hasSize(2);
        assertThat(ids()).hasSize(11);
        assertThat(sidecar.received().bodies(Event::getEnd)).hasSize(1);
    }

    @Test
    void aRunEndsSoonAfterItsExitLinesAndOnlyOnce() throws Exception {
        log.write(HEADER + pauses(0, 3) + "[4.000s][info][gc,heap,exit] Heap\n");
        sidecar.waitForSilence();
        sidecar.restart();
        sidecar.waitForSilence();

        assertThat(sidecar.received().bodies(Event::getEnd)).containsExactly(new RunEnd("exit"));
        assertThat(sidecar.repeats).isZero();
    }

    @Test
    void logsThatAppearLaterAreFoundAndKeptApart() throws Exception {
        sidecar.waitForSilence();
        Path later = Files.createDirectory(folder.resolve("later"));
        Files.writeString(later.resolve("a.log"), "\ufeff" + HEADER + pauses(0, 2), StandardCharsets.UTF_16LE);
        Files.writeString(later.resolve("b.log"), HEADER + pauses(0, 3).replace("9M", "8M"));
        Files.writeString(later.resolve("b.out"), HEADER + pauses(0, 3).replace("9M", "7M"));
        sidecar.waitForSilence();

        assertThat(sidecar.topic.stream()
                        .filter(event -> event.getCollection() != null)
                        .map(Event::getService))
                .containsExactlyInAnyOrder("a", "a", "b", "b", "b");
    }

    @Test
    void aRecordingIsNamedAsNotFollowed() throws Exception {
        log.write("FLR\0\0\2");
        sidecar.waitForSilence();

        assertThat(sidecar.received().notes()).contains("gc.log is no text log");
    }

    @Test
    void aPipeThatRepeatsItsBacklogAfterARestartAddsOnlyWhatIsNew() throws Exception {
        for (String backlog : List.of(HEADER + pauses(0, 10), pauses(5, 20))) {
            PipeFollower pipe = new PipeFollower(Replay.DEFAULTS, sidecar::store, sidecar.findings);
            pipe.append(backlog.getBytes(UTF_8), backlog.length(), 0);
            pipe.settle();
            pipe.release(folder);
            pipe.save(folder);
        }

        assertThat(ids()).isEqualTo(LongStream.range(0, 20).boxed().toList());
        assertThat(sidecar.received().runIds()).hasSize(1);
        assertThat(sidecar.lostEvents()).isZero();
    }

    private List<Long> ids() {
        return sidecar.received().collections().stream()
                .map(GcCollection::getGcId)
                .toList();
    }
}
