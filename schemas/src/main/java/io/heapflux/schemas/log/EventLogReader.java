package io.heapflux.schemas.log;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.log.ContainerBlocks.Block;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.DatumReader;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;

/** Reads an event log, up to the last whole event if it was cut short. */
public final class EventLogReader {
    /** How many events were read, and whether the file ended inside a block. */
    public record Result(long events, boolean cutShort) {}

    private final ContainerBlocks blocks;
    private final DatumReader<Event> reader;
    private boolean cutShort;

    private EventLogReader(InputStream in) throws IOException {
        blocks = new ContainerBlocks(in);
        Schema writer = blocks.schema();
        var check = SchemaCompatibility.checkReaderWriterCompatibility(Event.getClassSchema(), writer);
        if (check.getType() != SchemaCompatibilityType.COMPATIBLE) {
            throw new BadInputException("its schema, " + writer.getFullName() + ", is not that of heapflux events");
        }
        reader = new SpecificDatumReader<>(writer, Event.getClassSchema(), SpecificData.getForClass(Event.class));
    }

    /** Returns whether a file that starts with these bytes is an Avro container. */
    public static boolean isEventLog(byte[] firstBytes) {
        byte[] magic = DataFileConstants.MAGIC;
        return firstBytes.length >= magic.length && Arrays.equals(firstBytes, 0, magic.length, magic, 0, magic.length);
    }

    /** Hands each event to the sink, or throws {@link BadInputException}. The name is for messages. */
    public static Result read(InputStream in, String name, Consumer<Event> sink) {
        EventLogReader log;
        try {
            log = new EventLogReader(in);
        } catch (EOFException e) {
            throw new BadInputException(name + ": the event log is cut short before its first event", e);
        } catch (IOException | RuntimeException e) {
            String reason = e instanceof BadInputException ? e.getMessage() : "its header is corrupt";
            throw new BadInputException(name + ": not a readable event log: " + reason, e);
        }
        long count = 0;
        List<Event> events = new ArrayList<>();
        for (boolean more = true; more; events.clear()) {
            try {
                more = log.readBlock(events);
            } catch (IOException | RuntimeException e) {
                // Avro answers damaged bytes with many kinds of unchecked exception.
                throw new BadInputException(
                        name + ": the event log is corrupt after " + count + " events: " + e.getMessage(), e);
            }
            events.forEach(sink);
            count += events.size();
        }
        return new Result(count, log.cutShort);
    }

    /** Decodes a whole block before any of it is used, since only its end shows that it was sound. */
    private boolean readBlock(List<Event> events) throws IOException {
        Block block = null;
        try {
            block = blocks.next();
            if (block == null) {
                return false;
            }
            while (events.size() < block.count()) {
                events.add(reader.read(null, block.records()));
            }
            if (!block.records().isEnd()) {
                throw new BadInputException("a block holds more than its events");
            }
            cutShort = block.cutShort();
        } catch (EOFException e) {
            if (block != null && !block.cutShort()) {
                throw new BadInputException("a block ends inside an event", e);
            }
            cutShort = true;
        }
        return !cutShort;
    }
}
