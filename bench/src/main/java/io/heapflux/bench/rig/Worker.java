package io.heapflux.bench.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.heapflux.bench.Commands;
import io.heapflux.cli.kafka.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@code ./heapflux run} process. */
public final class Worker {
    private static final int HTTP_TIMEOUT_MS = 2000;
    /** So many scrapes in a row are more than a busy machine explains. */
    private static final int MOST_UNANSWERED = 10;

    private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("(?m)^Total\\s+\\d+\\s+(\\d+)");

    /** What the worker's {@code /metrics} said. */
    public record Metrics(long records, long commits, long restores, long runs, long partitions, boolean ready) {
        static final Metrics NONE = new Metrics(0, 0, 0, 0, 0, false);
    }

    private final Process process;
    private final Path log;
    private final int httpPort;
    private volatile Metrics metrics = Metrics.NONE;
    private volatile String page = "";
    private int unanswered;
    private volatile @Nullable String badAnswer;

    public Worker(Sandbox sandbox, Connection kafka, String javaOptions, List<?> options) throws IOException {
        httpPort = sandbox.freePort();
        log = sandbox.resolve("worker-" + httpPort + ".log");
        List<Object> words = new ArrayList<>(List.of("run", "--prefix", kafka.prefix(), "--http-port", httpPort));
        words.addAll(List.of("--bootstrap", requireNonNull(kafka.properties().get("bootstrap.servers"))));
        words.addAll(options);
        process = sandbox.start(
                Commands.heapflux(javaOptions + " " + sandbox.temporaryFolderOption(), words.toArray()), log);
    }

    /** Asks the worker. If it does not answer, its last answer holds. */
    public synchronized Metrics scrape() {
        Optional<String> answer = get("/metrics");
        unanswered = answer.isPresent() || page.isEmpty() ? 0 : unanswered + 1;
        answer.ifPresent(text -> {
            page = text;
            if (text.chars().anyMatch(each -> each != '\n' && Character.isISOControl(each))) {
                badAnswer = "has a control character";
            }
            metrics = new Metrics(
                    sum(text, "heapflux_job_records_total"),
                    sum(text, "heapflux_job_commits_total"),
                    sum(text, "heapflux_job_restores_total"),
                    sum(text, "heapflux_job_runs"),
                    sum(text, "heapflux_job_partitions"),
                    sum(text, "heapflux_job_ready") == 1);
        });
        return metrics;
    }

    /** Returns the text of the last answer. */
    public String metricsPage() {
        return page;
    }

    /** Returns what has been wrong with {@code /metrics}, if anything. */
    public synchronized Optional<String> metricsFault() {
        return unanswered >= MOST_UNANSWERED ? Optional.of("has stopped answering") : Optional.ofNullable(badAnswer);
    }

    public boolean hasBegunProcessing() throws IOException {
        return Files.readString(log, ISO_8859_1).contains("processing ");
    }

    public boolean isServing() {
        return get("/metrics").isPresent();
    }

    private Optional<String> get(String path) {
        try {
            HttpURLConnection http = (HttpURLConnection)
                    URI.create("http://127.0.0.1:" + httpPort + path).toURL().openConnection();
            http.setConnectTimeout(HTTP_TIMEOUT_MS);
            http.setReadTimeout(HTTP_TIMEOUT_MS);
            if (http.getResponseCode() > HttpURLConnection.HTTP_OK) {
                badAnswer = "answered " + http.getResponseCode();
            }
            try (InputStream body = http.getInputStream()) {
                return Optional.of(new String(body.readAllBytes(), UTF_8));
            }
        } catch (IOException notServing) {
            return Optional.empty();
        }
    }

    public Metrics lastMetrics() {
        return metrics;
    }

    private static long sum(String text, String metric) {
        return text.lines()
                .filter(line -> line.startsWith(metric + " ") || line.startsWith(metric + "{"))
                .map(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .reduce(Long::sum)
                .orElseThrow(() -> new IllegalStateException("/metrics lacks " + metric));
    }

    /** Forces a full collection, and returns the megabytes of the objects that it left. */
    public double liveHeapMegabytes() throws IOException, InterruptedException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        Matcher total = HISTOGRAM_TOTAL.matcher(
                Commands.output(new ProcessBuilder(jcmd.toString(), pid(), "GC.class_histogram")));
        if (!total.find()) {
            throw new IOException("jcmd printed no class histogram");
        }
        return Long.parseLong(total.group(1)) / (double) (1 << 20);
    }

    public void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    /** Sends SIGTERM, and does not wait. */
    public void terminate() {
        process.destroy();
    }

    public void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    public void resume() throws IOException, InterruptedException {
        signal("CONT");
    }

    /** The shell's own {@code kill}, since a small system may lack the program. */
    private void signal(String name) throws IOException, InterruptedException {
        if (process.isAlive()) {
            Commands.output(new ProcessBuilder("bash", "-c", "kill -" + name + " " + pid()));
        }
    }

    private String pid() {
        return Long.toString(process.pid());
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Returns whether the worker ended with status 0 in that time. */
    public boolean succeedsWithin(Duration limit) throws InterruptedException {
        return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS) && process.exitValue() == 0;
    }

    public void requireAlive() throws IOException {
        if (!process.isAlive()) {
            throw new IOException("a worker " + describe());
        }
    }

    /** Returns how it ended, if it has, and the last lines that it wrote. */
    public String describe() throws IOException {
        List<String> lines = Files.readAllLines(log);
        return (process.isAlive() ? "is still running" : "exited with " + process.exitValue())
                + " and wrote last:\n    "
                + String.join("\n    ", lines.subList(Math.max(0, lines.size() - 8), lines.size()));
    }
}
