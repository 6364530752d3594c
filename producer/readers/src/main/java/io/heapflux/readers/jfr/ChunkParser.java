package io.heapflux.readers.jfr;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import jdk.jfr.EventType;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.MetadataEvent;
import org.jspecify.annotations.Nullable;

/** Runs the JDK's parser over a file of one whole chunk, and makes an error of each way in which it fails. */
final class ChunkParser {
    private final Framing framing;
    private final GcEvents events;
    private final Timeline timeline;
    private long expectedCount = Long.MAX_VALUE;
    private @Nullable Throwable damage;
    private @Nullable RuntimeException sinkFailure;

    private ChunkParser(Framing framing, GcEvents events, Timeline timeline) {
        this.framing = framing;
        this.events = events;
        this.timeline = timeline;
    }

    static void parse(Path chunk, GcEvents events, Timeline timeline) throws IOException {
        try (FileChannel file = FileChannel.open(chunk)) {
            new ChunkParser(Framing.check(file), events, timeline).parse(chunk);
        }
    }

    private void parse(Path chunk) throws IOException {
        long countBefore = events.count();
        try (EventStream stream = EventStream.openFile(chunk)) {
            events.subscribe(stream);
            stream.onMetadata(this::expect);
            stream.onFlush(this::release);
            stream.onError(error -> damage = error);
            stream.start();
        } catch (RuntimeException | InternalError | StackOverflowError e) {
            damage = e;
        } catch (OutOfMemoryError e) {
            throw new IOException("a chunk is damaged, or needs a larger heap (JAVA_OPTS=-Xmx1g)", e);
        }
        if (sinkFailure != null) {
            throw sinkFailure;
        }
        if (damage != null || events.count() - countBefore < expectedCount) {
            throw new IOException("a chunk's events are damaged", damage);
        }
    }

    private void expect(MetadataEvent metadata) {
        expectedCount = 0;
        for (EventType type : metadata.getEventTypes()) {
            String name = EventNames.of(type);
            if (GcEvents.names().contains(name)) {
                expectedCount += framing.count(type.getId());
                events.recorded().count(name, framing.count(type.getId()));
            }
        }
    }

    /** The stream would pass the sink's failure off as one of its own. */
    private void release() {
        try {
            if (damage == null && sinkFailure == null) {
                timeline.releaseUpTo(timeline.completeUpToNs());
            }
        } catch (RuntimeException e) {
            sinkFailure = e;
        }
    }
}
