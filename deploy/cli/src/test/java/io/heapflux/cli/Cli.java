package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The packaged program as a process of its own, as a user runs it. */
final class Cli implements AutoCloseable {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final ObjectMapper JSON = new ObjectMapper();

    private static final String HEAP = "1g";

    private final Process process;
    private final Path out;
    private final Path err;

    private Cli(Path folder, String heap, Map<String, String> environment, Object... args) throws IOException {
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx" + heap,
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-jar",
                System.getProperty("heapflux.jar")));
        for (Object arg : args) {
            command.add(arg.toString());
        }
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("HEAPFLUX_"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    static Cli start(Path folder, Object... args) throws IOException {
        return new Cli(folder, HEAP, Map.of(), args);
    }

    static Cli startWith(Map<String, String> environment, Path folder, Object... args) throws IOException {
        return new Cli(folder, HEAP, environment, args);
    }

    static Cli startInHeap(String heap, Path folder, Object... args) throws IOException {
        return new Cli(folder, heap, Map.of(), args);
    }

    /** Runs a command to its end, which must be a success. */
    static Cli run(Path folder, Object... args) throws IOException, InterruptedException {
        return start(folder, args).expectExit(0);
    }

    Cli expectExit(int status) throws InterruptedException {
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("exited; %s", err())
                    .isTrue();
        } finally {
            close();
        }
        assertThat(process.exitValue()).as("exit status; %s", err()).isEqualTo(status);
        assertThat(err()).doesNotContain("\tat ");
        return this;
    }

    /** Expects a failure with no result and one line, which it returns. */
    String expectOneMessage(int status) throws InterruptedException {
        expectExit(status);
        assertThat(out()).isEmpty();
        assertThat(err()).hasLineCount(1).startsWith("heapflux: ");
        return err();
    }

    Cli terminate() {
        process.destroy();
        return this;
    }

    OutputStream in() {
        return process.getOutputStream();
    }

    String out() {
        return read(out);
    }

    String err() {
        return read(err);
    }

    JsonNode json() throws IOException {
        return JSON.readTree(out());
    }

    List<JsonNode> jsonLines() throws IOException {
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(out()).readAll();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Kills it, as {@code kill -9} does. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
