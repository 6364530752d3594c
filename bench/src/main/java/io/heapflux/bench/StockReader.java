package io.heapflux.bench;

import io.heapflux.schemas.events.Event;
import java.io.File;
import java.io.IOException;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;

/** Only reads an event log, with Avro's own reader and one reused event, and prints how many it holds. */
public final class StockReader {
    private StockReader() {}

    public static void main(String[] args) throws IOException {
        long count = 0;
        try (var log = new DataFileReader<>(new File(args[0]), new SpecificDatumReader<>(Event.class))) {
            for (Event event = null; log.hasNext(); count++) {
                event = log.next(event);
            }
        }
        System.out.println(count);
    }
}
