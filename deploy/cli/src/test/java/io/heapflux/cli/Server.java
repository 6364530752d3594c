package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prometheus or Alertmanager, on a free port of loopback. */
public final class Server implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("Listening on\" .*?address=(127\\.0\\.0\\.1:\\d+)");

    private final Process process;
    private final Path log;

    public Server(Path program, Path folder, String config, String... options) throws IOException {
        Path home = Files.createTempDirectory(folder, "server");
        log = home.resolve("log");
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--web.listen-address=127.0.0.1:0",
                "--config.file=" + Files.writeString(home.resolve("config.yml"), config)));
        command.addAll(List.of(options));
        process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    public String url() throws IOException {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .until(() -> !process.isAlive()
                        || LISTENING.matcher(Files.readString(log)).find());
        String said = Files.readString(log);
        Matcher address = LISTENING.matcher(said);
        assertThat(address.find()).as(said).isTrue();
        return "http://" + address.group(1);
    }

    public JsonNode get(String path) throws IOException {
        return Cli.JSON.readTree(read(url() + path));
    }

    static byte[] read(String url) throws IOException {
        try (var body = URI.create(url).toURL().openStream()) {
            return body.readAllBytes();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
