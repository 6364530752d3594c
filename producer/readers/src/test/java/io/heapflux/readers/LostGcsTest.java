package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.readers.RotatingLog.Way;
import io.heapflux.schemas.events.GcCollection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.commons.io.file.PathUtils;

/** Every GC of a followed log is counted once or counted as lost, and none that arrives is called lost. */
class LostGcsTest {
    enum Format {
        PLAIN("[%1$d.000s][info][gc] GC(%1$d) Pause Young (Allocation Failure) 9M->1M(20M) 1.000ms\n"),
        DETAILED("""
                [%1$d.000s][info][gc,start] GC(%1$d) Pause Young (Allocation Failure)
                [%1$d.001s][info][gc] GC(%1$d) Pause Young (Allocation Failure) 9M->1M(20M) 1.000ms
                [%1$d.001s][info][gc,cpu] GC(%1$d) User=0.01s Sys=0.00s Real=0.00s
                """),
        JDK_8("%1$d.000: #%1$d: [GC (Allocation Failure)  9216K->1024K(20480K), 0.0010000 secs]\n");

        final String gc;

        Format(String gc) {
            this.gc = gc;
        }
    }

    private Path folder;
    private RotatingLog log;
    private Sidecar sidecar;
    private Format format;
    private int gcs;

    /** What happened, for a failure's message. */
    private final List<String> steps = new ArrayList<>();

    @BeforeTry
    void start() throws Exception {
        folder = Files.createTempDirectory("heapflux-lost-");
        log = new RotatingLog(folder.resolve("logs"));
        sidecar = new Sidecar(folder.resolve("state"), log.file + "*");
        format = Format.PLAIN;
        gcs = 0;
        steps.clear();
    }

    @AfterTry
    void stop() throws Exception {
        sidecar.close();
        PathUtils.deleteDirectory(folder);
    }

    @Property(tries = 80, seed = "3", shrinking = ShrinkingMode.OFF)
    void throughRotationsBacklogsAndRestarts(@ForAll Format inFormat, @ForAll long seed) throws Exception {
        Random random = new Random(seed);
        format = inFormat;
        boolean deleting = random.nextBoolean();
        int neverCopied = 0;
        write(3);
        sidecar.waitForSilence();
        for (int step = 0; step < 8; step++) {
            write(1 + random.nextInt(random.nextInt(12) == 0 ? 4000 : 30));
            follow(random);
            if (random.nextBoolean()) {
                int meanwhile = random.nextInt(4);
                neverCopied += meanwhile;
                log.copyThenTruncate(() -> {
                    steps.add("copy");
                    write(meanwhile);
                    follow(random);
                    return steps.add("truncate");
                });
            } else {
                Way way = List.of(Way.values()).get(random.nextInt(Way.values().length));
                steps.add(way.name());
                log.rotate(way);
            }
            if (deleting && random.nextInt(4) == 0) {
                steps.add("delete");
                log.deleteRotatedParts();
            }
            follow(random);
        }
        write(2);
        sidecar.waitForSilence();

        assertThat(sidecar.received().runIds()).as("%s", steps).hasSize(1);
        assertThat(ids()).as("%s", steps).doesNotHaveDuplicates().isSorted();
        assertThat(ids().size() + sidecar.lostEvents()).as("%s", steps).isEqualTo(gcs);
        assertThat(sidecar.lostEvents()).as("%s", steps).isLessThanOrEqualTo(deleting ? gcs : neverCopied);
    }

    @Example
    void aRotationDuringABacklogLosesNothing() throws Exception {
        write(9000);
        log.rotate(Way.RENAME);
        write(500);
        sidecar.poll();
        log.rotate(Way.COPY_AND_TRUNCATE);
        write(10);
        sidecar.waitForSilence();

        assertThat(ids()).hasSize(9510).isSorted();
        assertThat(sidecar.lostEvents()).isZero();
    }

    @Example
    void aCycleIsLostWithoutItsEndButNotWithoutItsStart() throws Exception {
        String start = "[%1$d.000s][info][gc] GC(%1$d) Concurrent Mark Cycle\n";
        String end = "[9.000s][info][gc] GC(%d) Concurrent Mark Cycle 50.000ms\n";
        write(1);
        loseInRotation(start.formatted(gcs++));
        write(1);
        log.write(end.formatted(1) + start.formatted(gcs++).replace("[3.", "[9."));
        sidecar.waitForSilence();
        assertThat(ids()).containsExactly(0L, 2L, 1L);
        assertThat(sidecar.lostEvents()).isZero();

        loseInRotation(end.formatted(3));
        log.write(start.formatted(4).replace("[4.", "[9.") + end.formatted(4));
        sidecar.waitForSilence();
        assertThat(sidecar.lostEvents()).isEqualTo(1);
    }

    @Example
    void openJ9CountsALostPauseAndNotItsTags() throws Exception {
        String text = Replay.fixture("openj9/gencon.log");
        int from = text.indexOf("<exclusive-start id=\"18\"");
        int to = text.indexOf("<exclusive-start id=\"30\"");
        log.write(text.substring(0, from));
        loseInRotation(text.substring(from, to));
        log.write(text.substring(to));
        sidecar.waitForSilence();

        assertThat(sidecar.received().pauseNanos())
                .hasSize(Replay.of(text).pauseNanos().size() - 1);
        assertThat(sidecar.lostEvents()).isEqualTo(1);
    }

    private void loseInRotation(String lines) throws Exception {
        sidecar.waitForSilence();
        log.copyThenTruncate(() -> {
            log.write(lines);
            return lines;
        });
    }

    private void write(int count) throws Exception {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append(String.format(Locale.ROOT, format.gc, gcs++));
        }
        steps.add("write below " + gcs);
        log.write(text.toString());
    }

    private void follow(Random random) throws Exception {
        int choice = random.nextInt(8);
        switch (choice) {
            case 0 -> sidecar.waitForSilence();
            case 1 -> sidecar.catchUp();
            case 2 -> sidecar.restart();
            case 3, 4 -> sidecar.poll();
            default -> {}
        }
        steps.add(
                choice < 5
                        ? List.of("silence", "catch up", "restart", "poll", "poll")
                                        .get(choice) + " to " + sidecar.topic.size()
                        : "");
    }

    private List<Long> ids() {
        return sidecar.received().collections().stream()
                .map(GcCollection::getGcId)
                .toList();
    }
}
