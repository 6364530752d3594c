package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A registry with Confluent's API. What it has once said is kept, so an outage touches only new ids. Thread-safe. */
public final class SchemaRegistry implements SchemaIds {
    /** The topics that others read. The job's own stay in single-object encoding, and so never need a registry. */
    public static final List<Topic<?>> TOPICS =
            List.of(Topic.EVENTS, Topic.WINDOWS, Topic.RUNS, Topic.SERVICES, Topic.ALERTS, Topic.DEAD_LETTERS);

    private static final Logger LOG = LoggerFactory.getLogger(SchemaRegistry.class);
    /** Short, because an id that is unknown now may be the next to be given out. */
    private static final long REMEMBER_NANOS = Duration.ofSeconds(1).toNanos();
    /** Only the registry can tell a bad id from a new one, so a flood of them is slowed and not judged unseen. */
    private static final long UNKNOWN_PACE_NANOS = Duration.ofMillis(10).toNanos();

    private record Unusable(String reason, long atNanos) {}

    private final RegistryApi api;

    private final Map<String, Integer> registered = new ConcurrentHashMap<>();
    private final Map<Integer, Schema> known = new ConcurrentHashMap<>();
    private final Map<Integer, Unusable> unusable = new HashMap<>();
    private @Nullable RegistryException failure;
    private long failedNanos;

    /** For a registry that needs no credentials. */
    public SchemaRegistry(URI url) {
        this(url, () -> null);
    }

    /** @param authorization gives each request's Authorization header, such as {@code Bearer TOKEN}, or null */
    public SchemaRegistry(URI url, Supplier<@Nullable String> authorization) {

        this.api = new RegistryApi(url, authorization);
    }

    /**
     * Registers those of the topics that are among {@link #TOPICS}, each as the subject {@code NAME-value}, and returns
     * an encoder that frames their records with the ids. Only the first call for a topic asks the registry.
     */
    public RecordEncoder register(String prefix, List<Topic<?>> topics) {
        Map<Class<?>, Integer> ids = new HashMap<>();
        for (Topic<?> topic : topics) {
            if (TOPICS.contains(topic)) {
                int id = registered.computeIfAbsent(
                        topic.name(prefix) + "-value", subject -> api.register(subject, topic.schema()));
                known.put(id, topic.schema());
                ids.put(topic.type(), id);
            }
        }
        return new RecordEncoder(ids);
    }

    @Override
    public Schema schemaOf(int id) {
        Schema schema = known.get(id);
        return schema == null ? lookUp(id) : schema;
    }

    private synchronized Schema lookUp(int id) {
        long now = System.nanoTime();
        unusable.values().removeIf(old -> now - old.atNanos >= REMEMBER_NANOS);
        Unusable remembered = unusable.get(id);
        if (remembered != null) {
            throw new BadInputException(remembered.reason);
        }
        if (id < 0) {
            throw unknown(id);
        }
        try {
            return known.computeIfAbsent(id, unused -> parse(id, fetch(id)));
        } catch (BadInputException e) {
            unusable.put(id, new Unusable(String.valueOf(e.getMessage()), System.nanoTime()));
            LockSupport.parkNanos(UNKNOWN_PACE_NANOS);
            throw e;
        }
    }

    /** After a failure it fails at once for a while, so that many readers do not each wait for their own timeout. */
    private @Nullable String fetch(int id) {
        if (failure != null && System.nanoTime() - failedNanos < REMEMBER_NANOS) {
            throw failure;
        }
        try {
            String text = api.schemaText(id);
            if (failure != null) {
                LOG.warn("The schema registry answers again.");
                failure = null;
            }
            return text;
        } catch (RegistryException e) {
            if (failure == null && e.isOutage()) {
                LOG.warn("Records with the schema id {} wait, because {}.", id, e.getMessage());
            }
            failure = e;
            failedNanos = System.nanoTime();
            throw e;
        }
    }

    private static Schema parse(int id, @Nullable String text) {
        if (text == null) {
            throw unknown(id);
        }
        try {
            return WriterSchemas.parse(text.getBytes(StandardCharsets.UTF_8));
        } catch (BadInputException e) {
            throw new BadInputException("the schema id " + id + " is not that of a self-contained Avro schema", e);
        }
    }

    private static BadInputException unknown(int id) {
        return new BadInputException("written with the schema id " + id + ", which the registry does not know");
    }
}
