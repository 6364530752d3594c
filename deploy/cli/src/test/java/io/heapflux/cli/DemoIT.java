package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @Test
    void showsLiveFiguresThenASummaryAndLeavesNothingBehind(@TempDir Path folder) throws Exception {
        try (Cli demo = Cli.start(folder, "demo")) {
            await().atMost(Duration.ofSeconds(90)).until(() -> demo.out().contains("Last 10 s"));
            await().atMost(Duration.ofSeconds(90))
                    .until(() -> demo.err().contains("the dashboard is at http://127.0.0.1:"));
            demo.terminate().expectExit(0);

            assertThat(demo.out())
                    .containsSubsequence("Last 10 s", "checkout / 1  (engine")
                    .contains("checkout / 2  (engine", "search / 1  (engine")
                    .doesNotContain("Lost events");
        }
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }
}
