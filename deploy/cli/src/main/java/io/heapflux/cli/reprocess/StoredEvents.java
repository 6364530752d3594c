package io.heapflux.cli.reprocess;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.cli.kafka.TopicDecoder;
import io.heapflux.cli.kafka.TopicScan;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads the events topic with each run in order, even one that moved to another partition when some were added. */
public final class StoredEvents implements AutoCloseable {
    /** A surveyed run takes about an eighth of this. */
    private static final int HEAP_BYTES_PER_RUN = 800;

    private static final Duration FOLLOW_EVERY = Duration.ofMillis(200);

    private final TopicScan scan;
    private final TopicDecoder<Event> decoder;
    private final BooleanSupplier stopped;
    private Map<TopicPartition, Long> position;
    private boolean following;

    public StoredEvents(Connection connection, BooleanSupplier stopped) {
        this.stopped = stopped;
        scan = new TopicScan(connection, List.of(Topic.EVENTS));
        decoder = new TopicDecoder<>(connection, Topic.EVENTS);
        position = scan.beginnings();
    }

    /** Returns the offsets from which it will read on. */
    public Map<TopicPartition, Long> position() {
        return position;
    }

    /** Reads on to the present end, and returns false if it was stopped before that. */
    public boolean readToEnd(Consumer<Event> sink) throws IOException {
        return readTo(scan.ends(), sink);
    }

    /** Reads until it is stopped, also from partitions that are added meanwhile, and waits out outages. */
    public void follow(Consumer<Event> sink, Runnable betweenRounds) throws IOException, InterruptedException {
        following = true;
        while (!stopped.getAsBoolean()) {
            try {
                readToEnd(sink);
            } catch (TimeoutException brokerIsAway) {
                // The round starts again. Whoever reads its events drops the repeats.
            }
            betweenRounds.run();
            Thread.sleep(FOLLOW_EVERY.toMillis());
        }
    }

    private boolean readTo(Map<TopicPartition, Long> ends, Consumer<Event> sink) throws IOException {
        SpanSurvey survey = new SpanSurvey(Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_RUN);
        TopicScan.Taker keys = record -> {
            if (record.key() != null) {
                survey.add(record.key(), record.partition(), record.offset());
            }
            return true;
        };
        for (boolean surveying = ends.size() > 1; surveying; surveying = survey.needsAnotherPass()) {
            if (!pass(ends, keys)) {
                return false;
            }
        }
        try (RunMerge merge = new RunMerge(survey, sink)) {
            List<Event> decoded = new ArrayList<>(1);
            boolean whole = pass(ends, record -> {
                boolean taken = decoder.decodeInto(decoded::add, record);
                if (!decoded.isEmpty()) {
                    merge.add(decoded.remove(0), record.partition(), record.offset());
                }
                return taken;
            });
            if (whole) {
                merge.finish();
                position = ends;
            }
            return whole;
        }
    }

    private boolean pass(Map<TopicPartition, Long> ends, TopicScan.Taker taker) throws IOException {
        scan.open(position, ends);
        while (!scan.isAtEnd() && !stopped.getAsBoolean()) {
            scan.poll(taker);
            if (!following) {
                scan.requireProgress();
            }
        }
        return scan.isAtEnd();
    }

    @Override
    public void close() {
        scan.close();
        decoder.close();
    }
}
