package io.heapflux.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenJ9FormsTest {
    private static final String LOG = Replay.fixture("openj9/gencon.log");
    private static final String HEADER = "<?xml version=\"1.0\" ?>\n<verbosegc version=\"synthetic_CMPRSS\">\n";

    @Property(tries = 40, seed = "1")
    void layoutDoesNotMatter(@ForAll long seed) {
        Random random = new Random(seed);
        String[] betweenTags = {"", "\n", "\n\t\t", "\n<!DOCTYPE html><time>1 < 2</time>\n", "\nloading... "};
        String[] betweenAttributes = {" ", "\n      ", "\t"};
        int body = LOG.indexOf("<initialized");
        String log = Pattern.compile("(?<=>)\\s+(?=<)|(?<=\") (?=\\w)")
                .matcher(LOG.substring(body))
                .replaceAll(gap -> gap.group().equals(" ")
                        ? betweenAttributes[random.nextInt(betweenAttributes.length)]
                        : betweenTags[random.nextInt(betweenTags.length)]);

        assertSameAsOriginal(Replay.of(LOG.substring(0, body) + log));
    }

    @Test
    void aMinifiedLogAndOneWithDecimalCommasRead() {
        assertSameAsOriginal(Replay.of(LOG.replaceAll(">\\s+", ">")));
        assertSameAsOriginal(Replay.of(LOG.replaceAll("(ms=\"\\d+)\\.", "$1,")));
    }

    @Test
    void rotatedPartsAreOneRunThoughEachHasAHeader(@TempDir Path folder) throws IOException {
        int cut = LOG.indexOf("<exclusive-start", LOG.indexOf("</concurrent-kickoff>") + 100);
        Files.writeString(folder.resolve("gc.log.002"), LOG.substring(0, cut) + "</verbosegc>\n");
        Files.writeString(folder.resolve("gc.log.001"), HEADER + LOG.substring(cut));

        assertSameAsOriginal(Replay.of(folder));
    }

    @Test
    void idsThatFallBackBeginAnotherRun() {
        for (String log : List.of(LOG, Replay.fixture("openj9/java6.log"))) {
            Replay twice = Replay.of(log + log);

            assertThat(twice.runIds()).hasSize(2);
            assertThat(twice.bodies(Event::getEnd)).hasSize(1);
            assertThat(twice.pauseNanos())
                    .hasSize(2 * Replay.of(log).pauseNanos().size());
        }
    }

    @Test
    void aLogThatBeginsInsideTheLastStepOfAConcurrentGlobalCountsNoFullCollectionForIt() {
        Replay replay = Replay.of(LOG.substring(LOG.indexOf("type=\"card-cleaning\"")));

        assertThat(replay.pauseNanos()).startsWith(15_500_000L);
        assertThat(replay.collections())
                .map(GcCollection::getKind)
                .containsExactly(GcKind.concurrent, GcKind.full, GcKind.full);
    }

    @Test
    void aScavengeWhoseEndStanzaIsMissingStillCounts() {
        GcCollection gc = Replay.of(LOG.replaceFirst("(?s)<gc-end.*?</gc-end>", ""))
                .collections()
                .get(0);

        assertThat(gc.getPauseNs()).isEqualTo(8_500_000L);
        assertThat(gc.getFreedBytes()).isEqualTo(42 * Replay.MB);
    }

    @Test
    void theEndOfSummerTimeDoesNotTurnTheClockBack() {
        assertSameAsOriginal(Replay.of(LOG.replaceAll("T10:00:0([2-9])", "T09:00:0$1")));
    }

    @Test
    void damagedAndUnknownStanzasAreCounted() {
        Replay replay = Replay.of(LOG.replaceFirst("durationms=\"0.500\"", "durationms=\"0.5x\"")
                .replaceFirst("<sys-end ", "<novelty id=\"1\" contextid=\"1\" />\n<sys-end "));

        assertThat(replay.pauseNanos()).hasSize(6);
        assertThat(replay.report().unrecognisedLines()).isEqualTo(2);
    }

    @Test
    void aDtdIsRefused() {
        for (String dtd : List.of(
                "<!DOCTYPE verbosegc SYSTEM \"gc.dtd\">\n",
                "<!DOCTYPE other [\n  <!ENTITY a \"aa\">\n  <!ENTITY b \"&a;&a;\">\n]>\n")) {
            assertThatThrownBy(() -> Replay.of(LOG.replaceFirst("\n", "\n" + dtd)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("DOCTYPE or entity declaration");
        }
    }

    private static void assertSameAsOriginal(Replay replay) {
        assertThat(replay.withoutProvenance()).isEqualTo(Replay.of(LOG).withoutProvenance());
        assertThat(replay.report().unrecognisedLines()).isZero();
    }
}
