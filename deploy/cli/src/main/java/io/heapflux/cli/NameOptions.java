package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.wire.EventLimits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that name a run. */
final class NameOptions {
    private static final int MAX_NAME_BYTES = 256;

    @Option(names = "--service", paramLabel = "NAME", description = "The service that the runs belong to.")
    @Nullable
    String service;

    @Option(names = "--instance", paramLabel = "NAME", description = "The process or host within the service.")
    @Nullable
    String instance;

    @Option(names = "--label", paramLabel = "KEY=VALUE", description = "A label for the runs. May be repeated.")
    Map<String, String> labels = new LinkedHashMap<>();

    void check(CommandSpec command) {
        Usage.requireRange(command, "the number of labels", labels.size(), 0, EventLimits.MAX_LABELS);
        Stream.of(Stream.of(service, instance), labels.keySet().stream(), labels.values().stream())
                .flatMap(names -> names)
                .filter(Objects::nonNull)
                .forEach(name -> Usage.requireRange(
                        command, "the bytes of a name or label", name.getBytes(UTF_8).length, 1, MAX_NAME_BYTES));
    }
}
