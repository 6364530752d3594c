package io.heapflux.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.io.SmallFiles;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The URL and credentials of a schema registry, as users give them. No exception quotes either. */
public final class RegistrySettings {
    public static final String AUTH_VARIABLE = "HEAPFLUX_SCHEMA_REGISTRY_AUTH";

    private RegistrySettings() {}

    /** Returns null unless the text is one plain HTTP or HTTPS URL. */
    public static @Nullable URI url(String text) {
        try {
            URI url = new URI(text.strip());
            boolean plain = url.getHost() != null
                    && url.getPort() <= 65_535
                    && String.valueOf(url.getScheme()).matches("(?i)https?")
                    && !url.getRawPath().contains(",")
                    && url.getRawUserInfo() == null
                    && url.getRawQuery() == null;
            return plain ? url : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** The file beats the environment. It does not yet reach the registry. */
    public static SchemaRegistry open(URI url, @Nullable Path authFile, Map<String, String> environment)
            throws IOException {
        return new SchemaRegistry(url, authorization(authFile, environment));
    }

    static Supplier<@Nullable String> authorization(@Nullable Path file, Map<String, String> environment)
            throws IOException {
        if (file == null) {
            String given = environment.getOrDefault(AUTH_VARIABLE, "");
            String header = given.isBlank() ? null : header(given, AUTH_VARIABLE);
            return () -> header;
        }
        AtomicReference<String> latest = new AtomicReference<>(read(file));
        return () -> {
            try {
                // A token may be replaced while the command runs. A pipe can be read only once.
                if (Files.isRegularFile(file)) {
                    latest.set(read(file));
                }
            } catch (IOException | BadInputException beingRewritten) {
                // The last good value may still hold.
            }
            return latest.get();
        };
    }

    private static String read(Path file) throws IOException {
        return header(new String(SmallFiles.read(file), UTF_8), file.toString());
    }

    private static String header(String given, String origin) {
        String value =
                given.replaceFirst("^\uFEFF?\\s*(?i:Authorization: )?", "").strip();
        if (value.matches("(?i)(Basic|Bearer) +[!-~]+")) {
            return value;
        } else if (value.matches("[^\\p{Cntrl}:]+:\\P{Cntrl}*")) {
            return "Basic " + Base64.getEncoder().encodeToString(value.getBytes(UTF_8));
        } else if (value.matches("[!-~]+")) {
            return "Bearer " + value;
        }
        throw new BadInputException(origin + " must hold one line: USER:PASSWORD, or Bearer TOKEN");
    }
}
