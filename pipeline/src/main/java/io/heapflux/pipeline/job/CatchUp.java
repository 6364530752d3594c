package io.heapflux.pipeline.job;

import io.heapflux.schemas.events.Event;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Treats the input that was there at the start as a file: at its end each open run gets an idle marker, and a partition
 * is done once those too are folded and committed. Lanes share it.
 */
final class CatchUp {
    private final Set<TopicPartition> done = ConcurrentHashMap.newKeySet();
    /** Empty until the end is known, which for the shares is when the events are done. */
    private volatile Map<TopicPartition, Long> endOffsets = Map.of();

    void endAt(Map<TopicPartition, Long> offsets) {
        endOffsets = offsets;
    }

    void markRunsIfAtEnd(OwnedPartition partition, Outbox outbox) {
        if (partition.closingMarkers == null
                && !partition.isRefolding()
                && partition.nextOffset >= endOffsets.getOrDefault(partition.input, Long.MAX_VALUE)) {
            List<Event> markers = partition.work.closingMarkers();
            Future<RecordMetadata> last = outbox.sendMarkers(partition, markers);
            partition.closingMarkers = last != null ? last : CompletableFuture.completedFuture(null);
        }
    }

    /** Call with nothing uncommitted. */
    void noteCommitted(OwnedPartition partition) {
        if (partition.closingMarkers == null) {
            return;
        }
        try {
            RecordMetadata lastMarker = partition.closingMarkers.get();
            if (lastMarker == null || partition.committedOffset > lastMarker.offset()) {
                done.add(partition.input);
            }
        } catch (ExecutionException e) {
            throw new KafkaException(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    boolean isDoneHere() {
        return done.containsAll(endOffsets.keySet());
    }

    /** Returns whether every partition is done here, or committed to its end by the other worker that has it. */
    boolean isDone(Set<TopicPartition> ofOthers, Map<TopicPartition, Long> committed) {
        Set<TopicPartition> open = new HashSet<>(endOffsets.keySet());
        open.removeAll(done);
        return open.stream()
                .allMatch(partition -> ofOthers.contains(partition)
                        && committed.getOrDefault(partition, 0L) >= endOffsets.getOrDefault(partition, 0L));
    }
}
