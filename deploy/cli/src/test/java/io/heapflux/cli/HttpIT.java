package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.heapflux.cli.kafka.Connection;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class HttpIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Pattern URL = Pattern.compile("http://127\\.0\\.0\\.1:\\d+(?=\n)");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path folder;

    @Test
    void aWorkerAnswersProbesAndScrapesWhileOtherClientsStall(Connection kafka) throws Exception {
        new Fleet(kafka, 5).publish(100);
        String bootstrap = SharedBroker.bootstrap(kafka);
        List<Socket> stalled = new ArrayList<>();
        try (Cli worker = Cli.start(
                folder,
                "run",
                "--bootstrap",
                bootstrap,
                "--prefix",
                kafka.prefix(),
                "--http-port",
                0,
                "--member-id",
                "w")) {
            URI url = urlOf(worker);
            for (int i = 0; i < 50; i++) {
                stalled.add(new Socket(url.getHost(), url.getPort()));
                stalled.get(i).getOutputStream().write("GET /metr".getBytes(US_ASCII));
            }
            await().atMost(PATIENCE).untilAsserted(() -> {
                assertThat(ask("GET", url, "/readyz").statusCode()).isEqualTo(200);
                assertThat(ask("GET", url, "/metrics").body())
                        .contains("heapflux_job_runs 5.0", "heapflux_job_lag_records 0.0")
                        .containsPattern("heapflux_job_records_total 1\\d\\d\\.0")
                        .containsPattern("heapflux_job_commits_total [1-9]");
            });
            assertThat(ask("GET", url, "/healthz?verbose").body()).isEqualTo("ok\n");
            assertThat(ask("HEAD", url, "/healthz").statusCode()).isEqualTo(200);
            assertThat(ask("POST", url, "/healthz").statusCode()).isEqualTo(405);
            assertThat(ask("GET", url, "/other").statusCode()).isEqualTo(404);

            assertThat(Cli.start(folder, "run", "--bootstrap", bootstrap, "--http-port", url.getPort())
                            .expectOneMessage(1))
                    .contains("port " + url.getPort(), "in use");
            assertStopsInTime(worker);
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    @Test
    void withNoBrokerAWorkerIsNotReadyAndHasNoLagAndStillStops() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                Cli worker = Cli.start(
                        folder, "run", "--bootstrap", "127.0.0.1:" + silent.getLocalPort(), "--http-port", 0)) {
            URI url = urlOf(worker);
            assertThat(ask("GET", url, "/readyz").statusCode()).isEqualTo(503);
            assertThat(ask("GET", url, "/metrics").body())
                    .contains("heapflux_job_ready 0.0")
                    .doesNotContain("\nheapflux_job_lag_records");
            assertStopsInTime(worker);
        }
    }

    @Test
    void allButTheProbesNeedTheTokenAndAForeignHostIsRefused(Connection kafka) throws Exception {
        String token = "a-token-of-enough-length";
        String bootstrap = SharedBroker.bootstrap(kafka);
        assertThat(Cli.start(folder, "run", "--bootstrap", bootstrap, "--http-port", 0, "--http-host", "0.0.0.0")
                        .expectOneMessage(2))
                .contains("needs a token");

        try (Cli worker = Cli.startWith(
                Map.of("HEAPFLUX_HTTP_TOKEN", token),
                folder,
                "run",
                "--bootstrap",
                bootstrap,
                "--prefix",
                kafka.prefix(),
                "--http-port",
                0)) {
            URI url = urlOf(worker);
            String local = "Host: localhost:1\r\n";
            String basic = Base64.getEncoder().encodeToString(("anyone:" + token).getBytes(US_ASCII));
            assertThat(statusOf(url, "/healthz", local)).isEqualTo(200);
            for (String path : List.of("/metrics", "/", "/healthz/../metrics")) {
                assertThat(statusOf(url, path, local)).isEqualTo(401);
                assertThat(statusOf(url, path, local + "Authorization: Bearer " + token + "x\r\n"))
                        .isEqualTo(401);
                assertThat(statusOf(url, path, local + "Authorization: Basic !\r\n"))
                        .isEqualTo(401);
            }
            assertThat(statusOf(url, "/metrics", local + "Authorization: Basic " + basic + "\r\n"))
                    .isEqualTo(200);
            String bearer = "Authorization: Bearer " + token + "\r\n";
            assertThat(statusOf(url, "/metrics", local + bearer)).isEqualTo(200);
            assertThat(statusOf(url, "/metrics", "Host: localhost.example.com\r\n" + bearer))
                    .isEqualTo(403);
            assertThat(statusOf(url, "/metrics?a=%zz", local + bearer)).isEqualTo(400);
            assertThat(worker.err()).doesNotContain(token);
        }
    }

    /** The JDK's client does not let a caller set the Host. */
    private static int statusOf(URI url, String path, String headers) throws IOException {
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\n" + headers + "\r\n").getBytes(US_ASCII));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), US_ASCII).substring(9));
        }
    }

    private static void assertStopsInTime(Cli worker) throws InterruptedException {
        long startNanos = System.nanoTime();
        worker.terminate().expectExit(0);
        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isLessThan(Duration.ofSeconds(10));
    }

    static URI urlOf(Cli worker) {
        await().atMost(PATIENCE).until(() -> URL.matcher(worker.err()).find());
        return URL.matcher(worker.err())
                .results()
                .map(MatchResult::group)
                .map(URI::create)
                .findFirst()
                .orElseThrow();
    }

    private HttpResponse<String> ask(String method, URI url, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(url.resolve(path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .timeout(Duration.ofSeconds(20))
                .build();
        return client.send(request, HttpResponse.BodyHandlers.ofString());
    }
}
