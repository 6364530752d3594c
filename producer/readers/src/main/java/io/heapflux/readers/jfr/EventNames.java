package io.heapflux.readers.jfr;

import java.util.function.Consumer;
import jdk.jfr.EventType;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/** JDK 9 and 10 call {@code jdk.GarbageCollection} {@code com.oracle.jdk.GarbageCollection}, and so for all events. */
final class EventNames {
    private static final String OLD_PREFIX = "com.oracle.";

    private EventNames() {}

    /** Returns the name that the type has from JDK 11 on. */
    static String of(EventType type) {
        String name = type.getName();
        return name.startsWith(OLD_PREFIX) ? name.substring(OLD_PREFIX.length()) : name;
    }

    static void subscribe(EventStream stream, String name, Consumer<RecordedEvent> reader) {
        stream.onEvent(name, reader);
        stream.onEvent(OLD_PREFIX + name, reader);
    }
}
