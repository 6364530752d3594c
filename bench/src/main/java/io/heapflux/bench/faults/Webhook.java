package io.heapflux.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Receives the workers' pages on loopback, and keeps those that it accepted. */
final class Webhook implements AutoCloseable {
    record Post(
            String incident,
            boolean firing,
            String service,
            String rule,
            String severity,
            List<String> instances,
            long startsMs,
            long receivedMs) {}

    private final ObjectMapper json = new ObjectMapper();
    private final List<Post> posts = new CopyOnWriteArrayList<>();
    /** A worker that is frozen in the middle of a post must not hold up the next sender. */
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private final HttpServer server;
    private volatile long refusesUntilMs;

    Webhook() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::receive);
        server.setExecutor(threads);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    void refuseFor(long millis) {
        refusesUntilMs = System.currentTimeMillis() + millis;
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode body = json.readTree(exchange.getRequestBody().readAllBytes());
            long nowMs = System.currentTimeMillis();
            if (nowMs < refusesUntilMs) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_UNAVAILABLE, -1);
                return;
            }
            List<String> instances = new ArrayList<>();
            body.path("instances").forEach(instance -> instances.add(instance.asText()));
            instances.add(body.path("alert").path("instance").asText());
            posts.add(new Post(
                    body.path("id").asText(),
                    body.path("status").asText().equals("firing"),
                    body.path("service").asText(),
                    body.path("rule").asText(),
                    body.path("severity").asText(),
                    instances,
                    Instant.parse(body.path("startsAt").asText()).toEpochMilli(),
                    nowMs));
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
        }
    }

    /** Returns them in the order of their arrival. */
    List<Post> posts() {
        return List.copyOf(posts);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
