package io.heapflux.cli;

import static io.heapflux.cli.PlantedRun.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.report.Report;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.pipeline.web.HtmlReport;
import io.heapflux.schemas.events.Event;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportIT {
    @TempDir
    Path folder;

    @Test
    void showsFindingsFirstAndDrawsRunsWithAndWithoutTime() throws Exception {
        try (Browser browser = new Browser()) {
            browser.open(report(events -> {
                        new PlantedRun("shop", "well", 0, true, events).calm(50);
                        new PlantedRun(MARKUP, "sick", 1_700_000_000_000L, true, events)
                                .calm(9000)
                                .pause(777)
                                .calm(9000);
                    })
                    .toUri());
            browser.awaitText("h1", "Long GC in " + MARKUP);
            assertThat(browser.text("h2")).containsSubsequence("Findings", "Runs", MARKUP + " / sick", "shop / well");
            assertThat(browser.text("section.run")).contains("the longest of every 16", "each dot is one");
            assertThat(browser.highest("Single pauses")).isEqualTo(777);
            assertThat(browser.eval("document.images.length")).isEqualTo(0L);

            browser.find("details[open] .primary").click();
            browser.awaitText("section.run .controls", "15 Nov 2023, 00:41:21 to 00:45:21 UTC");
            browser.assertFitsAPhone();
            browser.assertNoErrorsOrForeignRequests();

            Path log = Files.writeString(folder.resolve("synthetic.log"), """
                    [GC (Allocation Failure)  9000K->1000K(20000K), 0.0040000 secs]
                    [Full GC (Ergonomics)  9500K->900K(20000K), 0.3000000 secs]
                    """);
            browser.open(html(log).toUri());
            browser.awaitText("main", "time unknown", "synthetic.log:2", "The log has no times");
            assertThat(browser.highest("Single pauses")).isEqualTo(300);
            browser.assertNoErrorsOrForeignRequests();
        }
    }

    private Path report(Consumer<Consumer<Event>> runs) throws Exception {
        List<Event> events = new ArrayList<>();
        runs.accept(events::add);
        Path page = folder.resolve("events.html");
        try (HtmlReport report = new HtmlReport();
                OutputStream out = Files.newOutputStream(page)) {
            Replay replay = new Replay(report::add);
            events.forEach(replay);
            replay.finish();
            report.write(new Report.Input(0, 0, List.of()), out);
        }
        return page;
    }

    private Path html(Path log) throws Exception {
        return Files.writeString(
                folder.resolve("log.html"),
                Cli.run(folder, "replay", log, "--format", "html").out());
    }
}
