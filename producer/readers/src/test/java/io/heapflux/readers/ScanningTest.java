package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.Lines;
import io.heapflux.readers.text.TextCache;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;

/** What reads eight bytes at a time gives the same as String's methods, and sees nothing beyond the line's end. */
class ScanningTest {
    @Property(tries = 300, seed = "1")
    void aCharacterIsFoundWhereItFirstStands(@ForAll("awkward") String text, @ForAll("awkward") String beyond) {
        Line line = before(text, beyond);
        String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);

        for (int from = 0; from <= bytes.length(); from++) {
            assertThat(line.indexOf(']', from)).isEqualTo(bytes.indexOf(']', from));
        }
    }

    @Property(tries = 300, seed = "2")
    void theLongestKeywordWins(@ForAll("alike") String text, @ForAll("keywords") List<String> words) {
        Keywords<String> keywords = Keywords.of(words.toArray(String[]::new));
        Line line = before(text, "a".repeat(20));

        for (int index = 0; index <= text.length(); index++) {
            String rest = text.substring(index);
            assertThat(keywords.at(line, index))
                    .isEqualTo(words.stream()
                            .filter(rest::startsWith)
                            .max(Comparator.comparingInt(String::length))
                            .orElse(null));
        }
    }

    @Property(tries = 30, seed = "3")
    void aCacheNeverTakesOneTextForAnother(@ForAll("alike") String text) {
        TextCache<String> cache = new TextCache<>(name -> name);
        Line line = Line.of(text);

        for (int from = 0; from <= text.length(); from++) {
            for (int to = from; to <= text.length(); to++) {
                assertThat(cache.get(line, from, to)).isEqualTo(text.substring(from, to));
            }
        }
    }

    @Test
    void linesOfEveryLengthSurviveTheBuffersEnds() throws IOException {
        List<String> written = new ArrayList<>();
        for (int length = 0; length < 700; length++) {
            written.add("é\t".repeat(length % 3) + "x".repeat(length + 1));
        }
        written.add("y".repeat(64 * 1024));

        for (String lineBreak : List.of("\n", "\r\n", "\r")) {
            byte[] bytes = String.join(lineBreak, written).getBytes(UTF_8);
            Lines lines = new Lines(new ByteArrayInputStream(bytes), "", "", new Findings());
            List<String> read = new ArrayList<>();
            for (Line line = lines.next(); line != null; line = lines.next()) {
                read.add(line.toString());
            }
            assertThat(read).isEqualTo(written);
        }
    }

    /** The bracket's neighbours, and a character with a byte that differs from it only in its sign. */
    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.strings().withChars("]\\^x\u0741\u0001").ofMaxLength(40);
    }

    @Provide
    Arbitrary<String> alike() {
        return Arbitraries.frequency(Tuple.of(9, "a"), Tuple.of(1, "b"))
                .list()
                .ofMinSize(1)
                .ofMaxSize(30)
                .map(letters -> String.join("", letters));
    }

    @Provide
    Arbitrary<List<String>> keywords() {
        return alike().list().ofMaxSize(12);
    }

    private static Line before(String text, String beyond) {
        return Line.of(text + beyond).upTo(text.getBytes(UTF_8).length);
    }
}
