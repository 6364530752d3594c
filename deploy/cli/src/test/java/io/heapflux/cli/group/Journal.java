package io.heapflux.cli.group;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.wire.HeapfluxRecord;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** Stands in for the topics and the group: it feeds a share, and hands its work over to the next. */
public final class Journal {
    private final Map<Place, HeapfluxRecord> records = new LinkedHashMap<>();
    private Share share;

    public Journal(Share first) {
        share = first;
    }

    public void write(String run, HeapfluxRecord record, long writtenMs) {
        TopicPartition partition = new TopicPartition(record.getClass().getName(), Math.floorMod(run.hashCode(), 3));
        Place place = new Place(partition, records.size(), writtenMs);
        records.put(place, record);
        share.add(record, place);
    }

    /** As in a real commit, the share is asked what it keeps first. */
    public void commit(long nowMs) {
        share.caughtUp(nowMs);
        commitWhileBehind(nowMs);
    }

    public void commitWhileBehind(long nowMs) {
        assertThat(share.kept()).allMatch(place -> place.offset() < records.size());
        share.committed(nowMs);
    }

    /** With {@code cut}, the list of kept records did not fit, so all from the first of them on come again. */
    public void handOver(Share next, boolean cut, long nowMs) {
        commit(nowMs);
        Set<Long> kept = share.kept().map(Place::offset).collect(toSet());
        long allFrom = kept.stream().filter(offset -> cut).min(Long::compare).orElse(Long.MAX_VALUE);
        records.forEach((place, record) -> {
            if (place.offset() >= allFrom || kept.contains(place.offset())) {
                next.recall(record, place);
            }
        });
        next.restored(share.notes());
        share.end();
        share = next;
        commit(nowMs);
    }
}
