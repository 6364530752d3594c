package io.heapflux.cli.kafka;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback schema registry that can be made to fail. Ids count from 1. */
public final class MockRegistry implements AutoCloseable {
    public record Request(String path, String authorization, int status) {}

    private static final ObjectMapper JSON = new ObjectMapper();

    public final List<Request> requests = new CopyOnWriteArrayList<>();
    private final CopyOnWriteArrayList<String> schemas = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    /** The status of every answer, or 0 while it works. */
    public volatile int failWith;

    public MockRegistry() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange);
            }
        });
        server.start();
    }

    public int add(String schema) {
        schemas.addIfAbsent(schema);
        return schemas.indexOf(schema) + 1;
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        int failure = failWith;
        if (failure != 0) {
            send(exchange, failure, Map.of("message", String.valueOf(authorizationOf(exchange))));
        } else if (path.matches("/api/subjects/[^/]+/versions")) {
            String schema =
                    JSON.readTree(exchange.getRequestBody()).get("schema").asText();
            send(exchange, 200, Map.of("id", add(schema)));
        } else {
            int id = Integer.parseInt(path.substring("/api/schemas/ids/".length()));
            boolean known = id >= 1 && id <= schemas.size();
            send(
                    exchange,
                    known ? 200 : 404,
                    known ? Map.of("schema", schemas.get(id - 1)) : Map.of("error_code", 40403));
        }
    }

    private void send(HttpExchange exchange, int status, Map<String, ?> body) throws IOException {
        requests.add(new Request(exchange.getRequestURI().getPath(), authorizationOf(exchange), status));
        exchange.getResponseHeaders().add("Location", "/elsewhere");
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(JSON.writeValueAsBytes(body));
    }

    private static String authorizationOf(HttpExchange exchange) {
        return exchange.getRequestHeaders().getFirst("Authorization");
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/api/");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
