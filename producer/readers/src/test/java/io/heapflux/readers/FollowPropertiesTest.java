package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.readers.RotatingLog.Way;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.stats.Windows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.file.PathUtils;

/** A log is written in random pieces while it is rotated and its follower is killed. */
class FollowPropertiesTest {
    private static final List<Way> WAYS = List.of(Way.values());

    @Provide
    Arbitrary<String> fixtures() {
        return Arbitraries.of(Replay.FIXTURES);
    }

    @Property(tries = 250, seed = "1", shrinking = ShrinkingMode.OFF)
    void followingGivesTheEventsOfReplay(@ForAll("fixtures") String name, @ForAll long seed) throws Exception {
        String text = Replay.fixture(name);

        Replay followed = follow(text, new Random(seed), false);

        assertThat(comparable(followed)).isEqualTo(comparable(Replay.of(text)));
        assertThat(followed.report().unrecognisedLines()).isZero();
    }

    @Property(tries = 80, seed = "2", shrinking = ShrinkingMode.OFF)
    void nothingIsLostOrDoubledWhenPartsAreDeletedOnceRead(@ForAll long seed) throws Exception {
        String text = "[0.004s][info][gc] Using Serial\n" + FollowTest.pauses(0, 200);

        Replay followed = follow(text, new Random(seed), true);

        assertThat(followed.pauseNanos()).isEqualTo(Replay.of(text).pauseNanos());
        assertThat(followed.runIds()).hasSize(1);
        assertThat(followed.events()).last().extracting(Event::getSequence).isEqualTo(200L);
    }

    private static Replay follow(String text, Random random, boolean deleting) throws Exception {
        Path folder = Files.createTempDirectory("heapflux-follow-");
        RotatingLog log = new RotatingLog(folder.resolve("logs"));
        try (Sidecar sidecar = new Sidecar(folder.resolve("state"), log.file + "*")) {
            for (int from = 0, to; from < text.length(); from = to) {
                to = Math.min(text.length(), from + 1 + random.nextInt(text.length() / 8));
                boolean rotating = random.nextInt(3) == 0;
                to = rotating ? text.indexOf('\n', to - 1) + 1 : to;
                log.write(text.substring(from, to));
                if (random.nextBoolean()) {
                    catchUpOrCrash(sidecar, random);
                }
                if (rotating) {
                    log.rotate(WAYS.get(random.nextInt(WAYS.size())));
                    // Parts of a few lines can be alike, which those of a real log are not.
                    log.write("rotated at " + to + "\n");
                }
                if (deleting && random.nextInt(4) == 0) {
                    sidecar.waitForSilence();
                    log.deleteRotatedParts();
                }
                if (random.nextInt(4) == 0) {
                    sidecar.restart();
                }
            }
            sidecar.waitForSilence();
            return sidecar.received();
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static void catchUpOrCrash(Sidecar sidecar, Random random) throws Exception {
        sidecar.untilCrash = random.nextInt(20);
        try {
            sidecar.catchUp();
            sidecar.untilCrash = Integer.MAX_VALUE;
        } catch (Sidecar.Crash crash) {
            sidecar.restart();
        }
    }

    /** A followed run is live, and is dated if its log is not. Collections taken out of a fixture count as lost. */
    private static List<Event> comparable(Replay replay) {
        replay.starts().forEach(start -> start.setImported(true));
        for (Event event : replay.events()) {
            event.setSequence(0);
            event.setEndNs(event.getEndNs() == null ? null : Math.floorMod(event.getEndNs(), Windows.LENGTH_NS));
        }
        return replay.withoutProvenance();
    }
}
