package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.util.zip.GZIPInputStream;

/** A worker on a fleet's topics, and a client that asks it as a browser or Prometheus does. */
final class ServingWorker implements AutoCloseable {
    private static final int TIMEOUT_MS = 30_000;

    final ScaledFleet fleet;

    private final Process process;
    private final String url;

    ServingWorker(ScaledFleet fleet) throws IOException {
        this.fleet = fleet;
        process =
                fleet.command("run", "--http-port", 0).redirectErrorStream(true).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        BufferedReader messages = process.inputReader(UTF_8);
        url = messages.lines()
                .filter(line -> line.contains("http://"))
                .map(line -> line.substring(line.indexOf("http://")))
                .findFirst()
                .orElseThrow(() -> new IOException("the worker did not start"));
        new Thread(() -> messages.lines().forEach(System.err::println)).start();
    }

    String get(String path) throws IOException {
        URLConnection http = URI.create(url + path).toURL().openConnection();
        http.setReadTimeout(TIMEOUT_MS);
        http.setRequestProperty("Accept-Encoding", "gzip");
        try (InputStream body = "gzip".equals(http.getContentEncoding())
                ? new GZIPInputStream(http.getInputStream())
                : http.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
