package io.heapflux.pipeline.job;

import io.heapflux.pipeline.stages.ServiceTable;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.ServiceShare;
import io.heapflux.schemas.wire.RecordDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;

/** One partition of the shares topic. Each commit publishes the service windows that changed since the last. */
record ServiceWork(ServiceTable table, RecordDecoder<ServiceShare> decoder, JobCounters counters)
        implements PartitionWork {
    static Supplier<PartitionWork> forLane(JobSettings settings, SchemaStore schemas, JobCounters counters) {
        RecordDecoder<ServiceShare> decoder = new RecordDecoder<>(ServiceShare.class, schemas);
        return () -> new ServiceWork(
                new ServiceTable(
                        settings.stages(), settings.timing().serviceWindowsFor().toMillis()),
                decoder,
                counters);
    }

    @Override
    public void adopt(Terms terms) {
        table.limitTo(terms.memoryLimitBytes());
    }

    @Override
    public int refold(List<ConsumerRecord<byte[], ByteBuffer>> records) {
        fold(records, new DeadLetters());
        table.takeRevised();
        table.takeAlerts();
        return records.size();
    }

    @Override
    public int process(List<ConsumerRecord<byte[], ByteBuffer>> records, OwnedPartition source, Outbox outbox) {
        DeadLetters deadLetters = new DeadLetters();
        counters.lateServiceShares.add(fold(records, deadLetters));
        deadLetters.send(source, outbox, counters);
        table.takeAlerts().forEach(alert -> outbox.send(source, Topic.ALERTS, alert.getRun(), alert));
        return records.size();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    public void appendMarkers(long nowMs, OwnedPartition source, Outbox outbox) {
        if (table.needsTicks()) {
            outbox.sendBeside(source, Topic.SERVICE_SHARES, "", ServiceSums.tick());
        }
    }

    /** Returns how many came too late. */
    private long fold(List<ConsumerRecord<byte[], ByteBuffer>> records, DeadLetters deadLetters) {
        long late = 0;
        for (ConsumerRecord<byte[], ByteBuffer> record : records) {
            try {
                ServiceShare share = decoder.decode(Values.copyOf(record));
                if (share.getTick()) {
                    table.tick(record.timestamp());
                } else if (!table.add(new ServiceSums(share), record.offset(), record.timestamp())) {
                    late++;
                }
            } catch (BadInputException e) {
                deadLetters.add(record, e.getMessage());
            } catch (KafkaException e) {
                throw e;
            } catch (RuntimeException e) {
                deadLetters.add(
                        record,
                        "the share was set aside after a fault in heapflux ("
                                + e.getClass().getName() + ")");
            }
        }
        return late;
    }

    @Override
    public void beforeCommit(OwnedPartition source, Outbox outbox) {
        table.takeRevised().forEach(window -> outbox.send(source, Topic.SERVICES, window.getService(), window));
    }
}
