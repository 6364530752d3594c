package io.heapflux.cli.notify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.heapflux.cli.notify.MockReceiver.Post;
import io.heapflux.schemas.results.Alert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ReceiverTest {
    @CommandLine.Command
    static final class Run {
        @CommandLine.Mixin
        NotifyOptions options = new NotifyOptions();
    }

    @TempDir
    Path folder;

    @Test
    void aWebhookGetsTheSameBodyAgainAndARedirectIsAFailure() throws Exception {
        try (MockReceiver mock = new MockReceiver(307)) {
            Path token = Files.writeString(folder.resolve("token"), "\uFEFFsecret\r\n");
            Receiver receiver = deliver(
                    OutboxTest.firing("id-1", "pod-a", "pod-b"),
                    "--webhook=" + mock.url() + "/hook?key=1",
                    "--webhook-auth-file=" + token,
                    "--dashboard-url=https://gc.example/");
            assertThat(receiver.failed.sum()).isEqualTo(1);
            assertThat(mock.posts).hasSize(2).containsOnly(mock.posts.get(0));
            Post post = mock.posts.get(0);
            assertThat(post.path()).isEqualTo("/hook?key=1");
            assertThat(post.authorization()).isEqualTo("Bearer secret");
            assertThat(List.of("id", "status", "summary", "evidence", "url"))
                    .map(field -> post.body().get(field).asText())
                    .containsExactly(
                            "id-1",
                            "firing",
                            "leak in shop, on 2 instances",
                            "seen on shop / pod-a\ntime paused: 25%",
                            "https://gc.example/#/run?id=a");
        }
    }

    @Test
    void alertmanagerIsReachedUnderItsBaseUrlWithItsLogin() throws Exception {
        Alert worst = Alerts.critical("a");
        try (MockReceiver mock = new MockReceiver()) {
            deliver(
                    new Notification("id-1", false, 0, 0, worst, 0, List.of("pod-a"), 1),
                    "--alertmanager=" + mock.url().replace("//", "//me:p%40ss@") + "/am/");
            Post post = mock.posts.get(0);
            assertThat(post.path()).isEqualTo("/am/api/v2/alerts");
            assertThat(post.authorization()).isEqualTo("Basic bWU6cEBzcw==");
            assertThat(post.body().findValuesAsText("severity")).containsExactly("critical");
        }
    }

    @Test
    void thereIsNoDefaultReceiverAndNoRefusalQuotesASecret() throws IOException {
        assertThat(receivers()).isEmpty();
        Path twoLines = Files.writeString(folder.resolve("auth"), "Bearer secret\nX-Other: secret");
        for (List<String> args : List.of(
                List.of("--webhook", "ftp://example/secret"),
                List.of("--webhook", "http://example/a secret"),
                List.of("--alertmanager", "secret:9093"),
                List.of("--dashboard-url", "http://me:secret@example"),
                List.of("--webhook", "http://127.0.0.1", "--webhook-auth-file", twoLines.toString()))) {
            assertThatThrownBy(() -> receivers(args.toArray(String[]::new)))
                    .isInstanceOf(CommandLine.ParameterException.class)
                    .hasMessageContaining("must")
                    .hasMessageNotContaining("secret");
        }
    }

    private static List<Receiver> receivers(String... args) throws IOException {
        return CommandLine.populateCommand(new Run(), args).options.receivers();
    }

    private static Receiver deliver(Notification notification, String... args) throws IOException {
        Receiver receiver = receivers(args).get(0);
        receiver.outbox.offer(notification, Stage.UNTOLD, 0);
        Thread thread = new Thread(receiver);
        thread.start();
        try {
            await().atMost(Duration.ofSeconds(60)).until(() -> receiver.sent.sum() == 1);
        } finally {
            thread.interrupt();
        }
        return receiver;
    }
}
