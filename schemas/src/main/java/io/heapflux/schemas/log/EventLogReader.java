package io.heapflux.schemas.log;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.ContainerBlocks.Block;
import io.heapflux.schemas.wire.Fingerprint;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.commons.io.function.IOSupplier;

/** Reads an event log, up to the last whole event if it was cut short. */
public final class EventLogReader {
    /** How many events were read, and whether the file ended inside a block. */
    public record Result(long events, boolean cutShort) {}

    private static final int MAX_KEPT_BLOCK_BYTES = 256 << 10;

    private final String name;
    private final ContainerBlocks blocks;
    private final boolean ownSchema;
    private final DatumReader<Event> reader;

    private EventLogReader(InputStream in, String name) throws IOException {
        this.name = name;
        blocks = new ContainerBlocks(in);
        Schema writer = blocks.schema();
        var check = SchemaCompatibility.checkReaderWriterCompatibility(Event.getClassSchema(), writer);
        if (check.getType() != SchemaCompatibilityType.COMPATIBLE) {
            throw new BadInputException("its schema, " + writer.getFullName() + ", is not that of heapflux events");
        }
        ownSchema = Fingerprint.of(writer) == Fingerprint.of(Event.getClassSchema());
        reader = new SpecificDatumReader<>(writer, Event.getClassSchema(), SpecificData.getForClass(Event.class));
    }

    /** Returns whether a file that starts with these bytes is an Avro container. */
    public static boolean isEventLog(byte[] firstBytes) {
        byte[] magic = DataFileConstants.MAGIC;
        return firstBytes.length >= magic.length && Arrays.equals(firstBytes, 0, magic.length, magic, 0, magic.length);
    }

    /**
     * Hands each event to the sink, or throws {@link BadInputException}. The name is for messages. An {@link EventSink}
     * gets the whole blocks of a log in this release's schema as they are.
     */
    public static Result read(InputStream in, String name, Consumer<Event> sink) {
        EventLogReader log;
        try {
            log = new EventLogReader(in, name);
        } catch (EOFException e) {
            throw new BadInputException(name + ": the event log is cut short before its first event", e);
        } catch (IOException | RuntimeException e) {
            String reason = e instanceof BadInputException ? e.getMessage() : "its header is corrupt";
            throw new BadInputException(name + ": not a readable event log: " + reason, e);
        }
        return log.readBlocks(sink);
    }

    private Result readBlocks(Consumer<Event> sink) {
        long count = 0;
        while (true) {
            Block block;
            try {
                block = blocks.next();
            } catch (EOFException e) {
                return new Result(count, true);
            } catch (IOException | RuntimeException e) {
                throw corrupt(count, e);
            }
            if (block == null) {
                return new Result(count, false);
            }
            if (ownSchema && !block.cutShort() && sink instanceof EventSink blockSink) {
                blockSink.acceptBlock(new Encoded(block, count));
                count += block.count();
            } else {
                for (Event event : decode(block, count)) {
                    sink.accept(event);
                    count++;
                }
            }
            if (block.cutShort()) {
                return new Result(count, true);
            }
        }
    }

    /**
     * Decodes a whole block before any of it is used, since only its end shows that it was sound. The events of a large
     * block would not fit in memory together, so they are decoded a second time as they are used.
     */
    private Iterable<Event> decode(Block block, long eventsBefore) {
        boolean large = block.length() > MAX_KEPT_BLOCK_BYTES;
        List<Event> events = new ArrayList<>();
        BinaryDecoder records = recordsOf(block);
        long whole = 0;
        try {
            for (; whole < block.count(); whole++) {
                Event event = reader.read(null, records);
                if (!large) {
                    events.add(event);
                }
            }
            if (!records.isEnd()) {
                throw new BadInputException("a block holds more than its events");
            }
        } catch (EOFException e) {
            if (!block.cutShort()) {
                throw corrupt(eventsBefore, new BadInputException("a block ends inside an event", e));
            }
        } catch (IOException | RuntimeException e) {
            // Avro answers damaged bytes with many kinds of unchecked exception.
            throw corrupt(eventsBefore, e);
        }
        return large ? oneByOne(block, whole) : events;
    }

    private Iterable<Event> oneByOne(Block block, long count) {
        return () -> {
            BinaryDecoder records = recordsOf(block);
            IOSupplier<Event> next = () -> reader.read(null, records);
            return Stream.generate(next.asSupplier()).limit(count).iterator();
        };
    }

    private static BinaryDecoder recordsOf(Block block) {
        return DecoderFactory.get().binaryDecoder(block.bytes(), 0, block.length(), null);
    }

    private BadInputException corrupt(long eventsBefore, Exception cause) {
        return new BadInputException(
                name + ": the event log is corrupt after " + eventsBefore + " events: " + cause.getMessage(), cause);
    }

    private final class Encoded implements EventBlock {
        private final Block block;
        private final long eventsBefore;

        Encoded(Block block, long eventsBefore) {
            this.block = block;
            this.eventsBefore = eventsBefore;
        }

        @Override
        public byte[] bytes() {
            return block.bytes();
        }

        @Override
        public int length() {
            return block.length();
        }

        @Override
        public long count() {
            return block.count();
        }

        @Override
        public Iterable<Event> decode() {
            return EventLogReader.this.decode(block, eventsBefore);
        }
    }
}
