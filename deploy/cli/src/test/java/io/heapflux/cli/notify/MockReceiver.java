package io.heapflux.cli.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that records what is posted. It answers with the given statuses, and then with 200. */
public final class MockReceiver implements AutoCloseable {
    public record Post(String path, String authorization, JsonNode body) {}

    public final List<Post> posts = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    public MockReceiver(int... statuses) throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                int status = posts.size() < statuses.length ? statuses[posts.size()] : 200;
                posts.add(new Post(
                        exchange.getRequestURI().toString(),
                        exchange.getRequestHeaders().getFirst("Authorization"),
                        new ObjectMapper().readTree(exchange.getRequestBody())));
                exchange.getResponseHeaders().add("Location", "/elsewhere");
                exchange.sendResponseHeaders(status, -1);
            }
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
