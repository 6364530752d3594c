package io.heapflux.cli.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.kafka.clients.CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG;
import static org.apache.kafka.clients.CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG;

import io.heapflux.cli.io.SmallFiles;
import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The user's Kafka client properties: those of a file, under those of the environment. */
public final class ClientProperties {
    private static final String VARIABLE_PREFIX = "HEAPFLUX_KAFKA_";
    /** It stands for the option --kafka-config, and is no property. */
    private static final String FILE_VARIABLE = VARIABLE_PREFIX + "CONFIG";

    private static final int LONGEST_OWN_API_TIMEOUT_MS = 10_000;

    private ClientProperties() {}

    /** Returns properties that any of heapflux's clients can take. No exception quotes a value. */
    public static Map<String, String> load(@Nullable Path file, Map<String, String> environment) throws IOException {
        Map<String, String> values = new TreeMap<>();
        Map<String, String> origins = new TreeMap<>();
        if (file != null) {
            Properties inFile = read(file);
            for (String name : inFile.stringPropertyNames()) {
                values.put(name, inFile.getProperty(name).strip());
                origins.put(name, file.toString());
            }
        }
        environment.forEach((variable, value) -> {
            if (variable.startsWith(VARIABLE_PREFIX) && !variable.equals(FILE_VARIABLE)) {
                String name = variable.substring(VARIABLE_PREFIX.length())
                        .toLowerCase(Locale.ROOT)
                        .replace('_', '.');
                values.put(name, value.strip());
                origins.put(name, variable);
            }
        });
        values.entrySet().removeIf(property -> PropertyRules.isIgnored(property.getKey(), property.getValue()));
        values.forEach((name, value) -> PropertyRules.objection(name, value)
                .or(() -> PropertySyntax.problem(name, value))
                .ifPresent(problem -> {
                    throw new BadInputException(origins.get(name) + ": " + name + " " + problem);
                }));
        allowForRequestTimeout(values);
        return values;
    }

    /** Kafka's tools read ISO 8859-1. A byte order mark would otherwise hide the first property. */
    private static Properties read(Path file) throws IOException {
        Properties properties = new Properties();
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(SmallFiles.read(file))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            properties.load(
                    new InputStreamReader(in, Objects.requireNonNullElse(in.getBOMCharsetName(), ISO_8859_1.name())));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": a backslash begins an escape. Write a path with / or \\\\", e);
        }
        if (properties.stringPropertyNames().stream().anyMatch(name -> name.indexOf('\0') >= 0)) {
            throw new IOException(file + " is not a text file of Java properties");
        }
        return properties;
    }

    /** An admin client refuses a request timeout above its API timeout, and heapflux's own are short. */
    private static void allowForRequestTimeout(Map<String, String> values) {
        String request = values.get(REQUEST_TIMEOUT_MS_CONFIG);
        if (request != null) {
            int timeoutMs = Math.max(Integer.parseInt(request), LONGEST_OWN_API_TIMEOUT_MS);
            values.putIfAbsent(DEFAULT_API_TIMEOUT_MS_CONFIG, Integer.toString(timeoutMs));
        }
    }
}
