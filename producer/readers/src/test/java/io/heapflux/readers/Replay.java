package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Pause;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.events.Stall;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that one reading gave. */
record Replay(List<Event> events, InputReport report) {
    static final ReadOptions DEFAULTS = new ReadOptions(null, null, Map.of(), null);
    static final long KB = 1024;
    static final long MB = 1024 * KB;

    /** Every text log among the resources, as a path such as {@code v8/node26.log}. */
    static final List<String> FIXTURES = listFixtures();

    private static List<String> listFixtures() {
        Path resources = Path.of("src", "test", "resources");
        try (Stream<Path> files = Files.walk(resources)) {
            return files.filter(file -> file.toString().endsWith(".log"))
                    .map(file -> file.getParent().getFileName() + "/" + file.getFileName())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes a name in the folder {@code hotspot}, or a path such as {@code v8/trace.log}. */
    static String fixture(String name) {
        try (InputStream in = Replay.class.getResourceAsStream((name.contains("/") ? "/" : "/hotspot/") + name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Replay ofFixture(String name) {
        return of(fixture(name));
    }

    static Replay of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static Replay of(String text, ReadOptions options) {
        return of(List.of("-"), new ByteArrayInputStream(text.getBytes(UTF_8)), options);
    }

    static Replay of(byte[] bytes) {
        return of(List.of("-"), new ByteArrayInputStream(bytes), DEFAULTS);
    }

    static Replay of(Path... paths) {
        return of(Arrays.stream(paths).map(Path::toString).toList(), InputStream.nullInputStream(), DEFAULTS);
    }

    static Replay of(List<String> names, InputStream stdin, ReadOptions options) {
        List<Event> events = new ArrayList<>();
        return new Replay(events, Inputs.open(names, stdin).read(options, events::add, bytes -> {}));
    }

    List<RunStart> starts() {
        return bodies(Event::getStart);
    }

    List<GcCollection> collections() {
        return bodies(Event::getCollection);
    }

    List<Pause> pauses() {
        return bodies(Event::getPause);
    }

    List<Stall> stalls() {
        return bodies(Event::getStall);
    }

    GcCollection collection(long gcId) {
        return collections().stream()
                .filter(c -> c.getGcId() == gcId)
                .findFirst()
                .orElseThrow();
    }

    List<Long> pauseNanos() {
        return bodies(event -> {
            if (event.getPause() != null) {
                return event.getPause().getDurationNs();
            }
            return event.getCollection() == null ? null : event.getCollection().getPauseNs();
        });
    }

    List<String> runIds() {
        return events.stream().map(Event::getRun).distinct().toList();
    }

    String notes() {
        return String.join("\n", report.notes());
    }

    /** Clears what depends on the name and layout of a file, and returns the events. */
    List<Event> withoutProvenance() {
        for (Event event : events) {
            event.setOrigin(null);
            event.setService("");
        }
        return events;
    }

    <T> List<T> bodies(Function<Event, T> body) {
        return events.stream().map(body).filter(Objects::nonNull).toList();
    }
}
