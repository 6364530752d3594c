package io.heapflux.cli.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.schemas.results.Alert;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the next sender cannot tell from an incident's alerts: when it opened, which depends on the order in which the
 * partitions were read, and what every receiver has been told.
 *
 * @param fault a short hash of the service, the rule and, for an incident of one run alone, that run
 */
record Pin(String fault, long openedMs, Stage told) {
    private static final int RADIX = Character.MAX_RADIX;

    static String faultOf(Incident incident) {
        return faultOf(incident.first(), incident.soleRun());
    }

    static String faultOf(Alert alert, @Nullable String soleRun) {
        String fault = alert.getRule() + "/" + alert.getService() + (soleRun == null ? "" : "\0" + soleRun);
        UUID hash = UUID.nameUUIDFromBytes(fault.getBytes(UTF_8));
        return Long.toUnsignedString(hash.getLeastSignificantBits(), RADIX);
    }

    static Pin parse(String note) {
        String[] parts = note.split("\\.", -1);
        Stage told = Stream.of(Stage.values())
                .filter(stage -> stage.name().startsWith(parts[2]))
                .findFirst()
                .orElse(Stage.UNTOLD);
        return new Pin(parts[0], Long.parseLong(parts[1], RADIX), told);
    }

    String incidentId() {
        return fault + "-" + Long.toString(openedMs, RADIX);
    }

    String toNote() {
        return fault + "." + Long.toString(openedMs, RADIX) + "." + told.name().charAt(0);
    }
}
