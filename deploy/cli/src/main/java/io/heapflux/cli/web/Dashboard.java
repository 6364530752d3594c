package io.heapflux.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.http.Pages;
import io.heapflux.cli.http.Pages.Page;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.pipeline.web.Assets;
import io.heapflux.pipeline.web.Json;
import io.heapflux.schemas.BadInputException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live view of the whole fleet: its files, and under {@code /api/} the data of its views. */
public final class Dashboard implements Pages, AutoCloseable {
    private static final String API = "/api/";
    private static final String ASSETS = "/assets/";
    private static final String JSON = "application/json";
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");

    private @Nullable Feed feed;

    /** Allows reading, which the first viewer then sets off. The topics exist. */
    public synchronized void start(Connection connection) {
        feed = new Feed(connection);
    }

    @Override
    public @Nullable Page get(String path, Map<String, List<String>> query) {
        if (path.startsWith(API)) {
            return data(path.substring(API.length()), new Query(query));
        } else if (path.startsWith(ASSETS)) {
            return asset(path.substring(ASSETS.length()));
        }
        return path.equals("/") ? asset("dashboard.html") : null;
    }

    private static @Nullable Page asset(String name) {
        String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
        String text = type == null ? null : Assets.find(name);
        return text == null ? null : new Page(200, type + "; charset=utf-8", ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    private synchronized @Nullable Page data(String view, Query query) {
        if (feed == null) {
            return error(503, "the job is waiting for Kafka");
        }
        try {
            Json json = new Views(feed, query).get(view);
            return json == null ? null : new Page(200, JSON, ByteBuffer.wrap(json.toBytes()));
        } catch (BadInputException e) {
            return error(400, String.valueOf(e.getMessage()));
        }
    }

    private static Page error(int status, String message) {
        return new Page(
                status, JSON, ByteBuffer.wrap(new Json().put("error", message).toBytes()));
    }

    @Override
    public synchronized void close() {
        if (feed != null) {
            feed.close();
            feed = null;
        }
    }
}
