package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.avro.specific.SpecificData;

class ReaderPropertiesTest {
    @Provide
    Arbitrary<String> fixtures() {
        return Arbitraries.of(Replay.FIXTURES);
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void everySavedFormGivesTheSameEvents(@ForAll("fixtures") String name, @ForAll SavedForm form) throws IOException {
        Replay saved = Replay.of(form.save(Replay.fixture(name)));
        Replay plain = Replay.ofFixture(name);
        if (form.compareTo(SavedForm.CRI) >= 0) {
            // A container's wrapper adds what the log lacks: a name, or dates.
            boolean dated = !plain.notes().matches("(?s).*(no dates|no times|no year|without times).*");
            for (Replay replay : List.of(saved, plain)) {
                replay.starts().forEach(start -> start.setInstance(null));
                replay.events().forEach(event -> event.setEndNs(dated ? event.getEndNs() : null));
            }
        }

        assertThat(saved.withoutProvenance()).isEqualTo(plain.withoutProvenance());
        assertThat(saved.report().unrecognisedLines()).isZero();
    }

    @Property
    void logsOfTwoRuntimesInOneFileAreBothRead(@ForAll("fixtures") String name) {
        String other = Replay.fixture(name.startsWith("openj9/") ? "g1-17.log" : "openj9/gencon.log");
        String log = Replay.fixture(name);

        assertThat(Replay.of(log + other).pauseNanos())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Replay.of(log).pauseNanos().stream(), Replay.of(other).pauseNanos().stream())
                                .toList());
    }

    @Property
    void aCutAtAnyLineGivesAPrefixOfTheEvents(@ForAll("fixtures") String name) {
        String log = Replay.fixture(name);
        List<Event> whole = comparable(Replay.of(log));
        for (int cut = endOfFirstGcLine(log); cut >= 0; cut = log.indexOf('\n', cut + 1)) {
            assertPrefix(log.substring(0, cut + 1), whole);
        }
    }

    @Property(tries = 1500, seed = "1")
    void aCutInsideALineGivesAPrefixAndNoDamage(@ForAll("fixtures") String name, @ForAll long seed) {
        String log = Replay.fixture(name);
        int firstGc = endOfFirstGcLine(log);
        int cut = firstGc + new Random(seed).nextInt(log.length() - firstGc);

        assertPrefix(log.substring(0, cut), comparable(Replay.of(log)));
    }

    @Property(tries = 1500, seed = "2", shrinking = ShrinkingMode.OFF)
    void damageGivesNumberedValidEventsOrAClearError(
            @ForAll("fixtures") String name, @ForAll SavedForm form, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] damaged = random.nextInt(3) > 0
                ? mutate(Replay.fixture(name).getBytes(UTF_8), random)
                : mutate(form.save(Replay.fixture(name)), random);
        List<Event> events;
        try {
            events = Replay.of(damaged).events();
        } catch (BadInputException e) {
            assertThat(e).hasMessageStartingWith("standard input");
            return;
        }
        Set<String> numbers = new HashSet<>();
        Set<String> runs = new HashSet<>();
        for (Event event : events) {
            assertThat(SpecificData.get().validate(event.getSchema(), event)).isTrue();
            // A GC whose line was damaged leaves a gap in the numbers.
            assertThat(numbers.add(event.getRun() + " " + event.getSequence())).isTrue();
            assertThat(event.getSequence() == 0).isEqualTo(runs.add(event.getRun()));
        }
    }

    /** Returns the end of the first line with which the log is recognised. */
    private static int endOfFirstGcLine(String log) {
        int end = log.indexOf('\n', Math.max(0, log.indexOf("GC(0)")));
        while (true) {
            try {
                Replay.of(log.substring(0, end + 1));
                return end;
            } catch (BadInputException notYet) {
                end = log.indexOf('\n', end + 1);
            }
        }
    }

    private static void assertPrefix(String shorter, List<Event> whole) {
        // A search for Ark's headlines leaves them without details, so one at the end cannot be held back for its own.
        if (shorter.contains("ArkCompiler") && shorter.lastIndexOf(" MB, ") > shorter.lastIndexOf("TotalGC:")) {
            return;
        }
        Replay replay = Replay.of(shorter);
        List<Event> events = comparable(replay);

        assertThat(events).isEqualTo(whole.subList(0, events.size()));
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    /** A cut can part a pause from its CPU times, and the run's end from the last of its exit lines, and ART's collection from its wait. */
    private static List<Event> comparable(Replay replay) {
        replay.collections().forEach(collection -> collection.setCpu(null));
        replay.events().stream()
                .filter(e -> e.getCollection() != null && e.getRuntime().equals(Runtimes.ART))
                .forEach(e -> e.getCollection().setBlocking(false));
        replay.pauses().forEach(pause -> pause.setCpu(null));
        replay.events().stream().filter(e -> e.getEnd() != null).forEach(e -> e.setEndNs(null));
        return replay.events();
    }

    private static byte[] mutate(byte[] original, Random random) {
        byte[] bytes = original.clone();
        for (int edits = 1 + random.nextInt(200); edits > 0; edits--) {
            int at = random.nextInt(bytes.length);
            int length = Math.min(random.nextInt(40), bytes.length - at);
            switch (random.nextInt(4)) {
                case 0 -> bytes[at] = (byte) random.nextInt();
                case 1 -> bytes[at] = (byte) "[]()\n :->,.".charAt(random.nextInt(11));
                case 2 -> Arrays.fill(bytes, at, at + length, (byte) '9');
                default -> System.arraycopy(original, random.nextInt(bytes.length - length + 1), bytes, at, length);
            }
        }
        return bytes;
    }
}
