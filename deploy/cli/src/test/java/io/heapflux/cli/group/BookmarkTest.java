package io.heapflux.cli.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class BookmarkTest {
    @Test
    void onlyTheKeptRecordsAndTheNewOnesAreWanted() {
        Bookmark bookmark = Bookmark.read(
                Bookmark.of(10, List.of(7L, 2L), List.of("a.1", "b.2")).toCommit());
        assertThat(LongStream.range(0, 13).filter(offset -> bookmark.firstWantedFrom(offset) == offset))
                .containsExactly(2L, 7L, 10L, 11L, 12L);
        assertThat(bookmark.notes()).containsExactly("a.1", "b.2");
    }

    @Test
    void anOffsetThatAnOperatorSetHasNothingToRecall() {
        assertThat(Bookmark.read(new OffsetAndMetadata(5)).firstWantedFrom(0)).isEqualTo(5);
    }

    @Property(tries = 50, seed = "1")
    void howeverManyAreKeptItFitsABrokerAndLosesNone(
            @ForAll @Size(min = 1, max = 3000) List<@LongRange(max = 1L << 50) Long> kept) {
        OffsetAndMetadata commit = Bookmark.of(1L << 51, kept, Collections.nCopies(kept.size(), "some.note"))
                .toCommit();
        Bookmark bookmark = Bookmark.read(commit);
        assertThat(commit.metadata()).hasSizeLessThan(4096);
        assertThat(kept).allMatch(offset -> bookmark.firstWantedFrom(offset) == offset);
    }
}
