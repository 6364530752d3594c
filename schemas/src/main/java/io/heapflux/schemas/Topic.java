package io.heapflux.schemas;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.DeadLetter;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.results.WriterSchema;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.ServiceShare;
import io.heapflux.schemas.wire.HeapfluxRecord;
import io.heapflux.schemas.wire.RecordDecoder;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;

/** A topic and the type of its values. Keys are UTF-8 text. Read with {@code isolation.level=read_committed}. */
public record Topic<T extends HeapfluxRecord>(String suffix, Class<T> type, boolean compacted) {
    public static final String DEFAULT_PREFIX = "heapflux.";

    /** A record of the events topic with this header, whatever its value, is a stored event sent again. It pages no one. */
    public static final String HISTORY_HEADER = "heapflux-history";

    public static final Topic<Event> EVENTS = new Topic<>("events", Event.class, false);
    public static final Topic<RunWindow> WINDOWS = new Topic<>("windows", RunWindow.class, false);
    public static final Topic<RunSummary> RUNS = new Topic<>("runs", RunSummary.class, true);
    public static final Topic<ServiceWindow> SERVICES = new Topic<>("services", ServiceWindow.class, false);
    public static final Topic<Alert> ALERTS = new Topic<>("alerts", Alert.class, false);
    public static final Topic<DeadLetter> DEAD_LETTERS = new Topic<>("dead-letters", DeadLetter.class, false);
    public static final Topic<WriterSchema> SCHEMAS = new Topic<>("schemas", WriterSchema.class, true);
    public static final Topic<Checkpoint> STATE = new Topic<>("state", Checkpoint.class, true);

    public static final Topic<ServiceShare> SERVICE_SHARES = new Topic<>("service-shares", ServiceShare.class, false);
    public static final Topic<Checkpoint> SERVICE_STATE = new Topic<>("service-state", Checkpoint.class, true);

    public static final List<Topic<?>> ALL = List.of(
            EVENTS, WINDOWS, RUNS, SERVICES, ALERTS, DEAD_LETTERS, SCHEMAS, STATE, SERVICE_SHARES, SERVICE_STATE);

    public Schema schema() {
        return SpecificData.getForClass(type).getSchema(type);
    }

    public String name() {
        return name(DEFAULT_PREFIX);
    }

    public String name(String prefix) {
        return prefix + suffix;
    }

    /** Returns a new decoder for this topic's values, for use by one thread. */
    public RecordDecoder<T> decoder() {
        return new RecordDecoder<>(type);
    }
}
