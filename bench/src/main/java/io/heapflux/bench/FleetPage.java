package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Makes the requests of a browser that opens the dashboard, with the pauses of {@code dashboard.js} between them. */
final class FleetPage {
    private static final Pattern NEEDED = Pattern.compile("(?:href=\"|src=\"|from ')(?<file>[\\w./-]+\\.(?:js|css))");
    private static final long LOADING_POLL_MS = 100;
    private static final long POLL_MS = 2000;

    private final URI address;
    private final Set<URI> loaded = new HashSet<>();

    FleetPage(URI address) {
        this.address = address;
    }

    /** Returns once the table of services shows for how much of its time a run was paused. */
    void awaitFigure() throws IOException, InterruptedException {
        load(address);
        while (true) {
            JsonNode fleet = new ObjectMapper().readTree(IOUtils.toString(address.resolve("api/fleet?last=0"), UTF_8));
            if (fleet.at("/services/items")
                    .valueStream()
                    .anyMatch(service -> service.path("mostPausedShare").asDouble() > 0)) {
                return;
            }
            Thread.sleep(fleet.path("loading").asBoolean() ? LOADING_POLL_MS : POLL_MS);
        }
    }

    private void load(URI file) throws IOException {
        if (loaded.add(file)) {
            for (Matcher needed = NEEDED.matcher(IOUtils.toString(file, UTF_8)); needed.find(); ) {
                load(file.resolve(needed.group("file")));
            }
        }
    }
}
