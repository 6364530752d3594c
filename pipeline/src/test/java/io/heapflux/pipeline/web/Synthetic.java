package io.heapflux.pipeline.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.events.Usage;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import java.util.List;
import java.util.regex.Pattern;

/** Made-up events and results, and the pages' data as text. */
final class Synthetic {
    static final long DATE_MS = 1_700_000_000_000L;

    private Synthetic() {}

    static Event pause(RunEvents run, long endMs, long pauseMs) {
        Event event = run.next(endMs * 1_000_000);
        event.setCollection(GcCollection.newBuilder()
                .setKind(GcKind.young)
                .setBlocking(true)
                .setDurationNs(pauseMs * 1_000_000)
                .setPauseNs(pauseMs * 1_000_000)
                .setHeap(new Usage(60_000_000 + endMs % 9973, 10_000_000 + endMs % 997, 1L << 27, 1L << 27))
                .build());
        return event;
    }

    static Alert alert(String id, String run, long timeMs, AlertStatus status) {
        return Alert.newBuilder()
                .setId(id)
                .setRule("leak")
                .setRun(run)
                .setService("shop")
                .setRuntime("hotspot")
                .setSequence(timeMs)
                .setTimeMs(timeMs)
                .setMessage("")
                .setStatus(status)
                .build();
    }

    /** Returns a later record of an opening's condition. The suffix is gone, back or resolved. */
    static Alert sequel(Alert opening, String suffix, long timeMs) {
        return Alert.newBuilder(opening)
                .setId(opening.getId() + "/" + suffix)
                .setConditionId(opening.getId())
                .setStatus(suffix.equals("back") ? AlertStatus.open : AlertStatus.resolved)
                .setRunGone(suffix.equals("gone"))
                .setTimeMs(timeMs)
                .build();
    }

    static String text(Json json) {
        return new String(json.toBytes(), UTF_8);
    }

    /** Returns the values of the first array of that name, with those of the arrays in it. Nulls are left out. */
    static List<Double> numbers(String json, String name) {
        int at = json.indexOf("\"" + name + "\":[");
        assertThat(at).as(name).isNotNegative();
        String rest = json.substring(at + name.length() + 3);
        return Pattern.compile("-?[\\d.]+(E-?\\d+)?")
                .matcher(rest.substring(0, rest.indexOf(rest.startsWith("[[") ? "]]" : "]")))
                .results()
                .map(number -> Double.valueOf(number.group()))
                .toList();
    }
}
