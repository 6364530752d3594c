package io.heapflux.cli.group;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.heapflux.cli.kafka.Rewind;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RegistryException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One worker's hold on some partitions: it restores a share from their bookmarks, feeds it, and leaves new ones. */
final class Tenure {
    private static final Logger LOG = LoggerFactory.getLogger(Tenure.class);

    private final Consumer<byte[], byte[]> consumer;
    private final Map<String, RecordDecoder<?>> decoders;
    private final Map<TopicPartition, Bookmark> inherited;
    private final Map<TopicPartition, Long> positions = new HashMap<>();
    private final Set<TopicPartition> readToEnd = new HashSet<>();
    private final Share share;
    private boolean restored;

    Tenure(
            Consumer<byte[], byte[]> consumer,
            Map<String, RecordDecoder<?>> decoders,
            Map<TopicPartition, Bookmark> inherited,
            Share share) {
        this.consumer = consumer;
        this.decoders = decoders;
        this.inherited = inherited;
        this.share = share;
        inherited.forEach((partition, bookmark) -> consumer.seek(partition, bookmark.firstWantedFrom(0)));
    }

    void read(ConsumerRecords<byte[], byte[]> polled) {
        boolean recalledAll = true;
        for (Map.Entry<TopicPartition, Bookmark> entry : inherited.entrySet()) {
            TopicPartition partition = entry.getKey();
            Bookmark bookmark = entry.getValue();
            for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
                try {
                    if (bookmark.firstWantedFrom(record.offset()) == record.offset()) {
                        hand(record, partition, record.offset() < bookmark.next());
                    }
                } catch (RegistryException unanswered) {
                    Rewind.to(record, consumer);
                    break;
                }
            }
            long position = consumer.position(partition);
            long wanted = bookmark.firstWantedFrom(position);
            if (wanted > position) {
                consumer.seek(partition, wanted);
            }
            positions.put(partition, wanted);
            recalledAll &= wanted >= bookmark.next();
            if (wanted == position && consumer.currentLag(partition).orElse(1) <= 0) {
                readToEnd.add(partition);
            }
        }
        if (recalledAll && !restored) {
            restored = true;
            share.restored(inherited.values().stream()
                    .flatMap(bookmark -> bookmark.notes().stream())
                    .toList());
        }
        if (restored && readToEnd.size() == inherited.size()) {
            readToEnd.clear();
            share.caughtUp(System.currentTimeMillis());
        }
    }

    private void hand(ConsumerRecord<byte[], byte[]> record, TopicPartition partition, boolean dealtWith) {
        HeapfluxRecord value;
        try {
            value = requireNonNull(decoders.get(record.topic())).decode(record.value());
        } catch (BadInputException e) {
            LOG.warn("Left out offset {} of {}: {}", record.offset(), partition, e.getMessage());
            return;
        }
        Place place = new Place(partition, record.offset(), record.timestamp());
        if (dealtWith) {
            share.recall(value, place);
        } else {
            share.add(value, place);
        }
    }

    /** The group refuses this from a worker that has lost its partitions, which therefore shows nothing more. */
    void commit() {
        if (!restored) {
            return;
        }
        Map<TopicPartition, List<Long>> kept =
                share.kept().collect(groupingBy(Place::partition, mapping(Place::offset, toList())));
        List<String> notes = share.notes();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        // Notes stay with one topic, where an owner that does not read the others finds them all.
        String noted = Collections.min(decoders.keySet());
        List<TopicPartition> bearers = positions.keySet().stream()
                .filter(partition -> partition.topic().equals(noted))
                .toList();
        positions.forEach((partition, next) -> {
            int turn = bearers.indexOf(partition);
            List<String> its = IntStream.iterate(turn, i -> i >= 0 && i < notes.size(), i -> i + bearers.size())
                    .mapToObj(notes::get)
                    .toList();
            offsets.put(
                    partition,
                    Bookmark.of(next, kept.getOrDefault(partition, List.of()), its)
                            .toCommit());
        });
        consumer.commitSync(offsets);
        share.committed(System.currentTimeMillis());
    }

    boolean hasRead(Map<TopicPartition, Long> ends) {
        return restored
                && positions.entrySet().stream().allMatch(at -> at.getValue() >= ends.getOrDefault(at.getKey(), 0L));
    }

    Share share() {
        return share;
    }
}
