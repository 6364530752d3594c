package io.heapflux.cli;

import static io.heapflux.cli.PlantedRun.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.publisher.FilePublisher;
import io.heapflux.schemas.Topic;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class DashboardIT {
    private static final Pattern URL = Pattern.compile("http://127\\.0\\.0\\.1:\\d+(?=\\s)");

    @Test
    void leadsFromTheFleetToAnAlertsMomentAndKeepsUp(Connection kafka, @TempDir Path folder) throws Exception {
        try (Browser browser = new Browser();
                FilePublisher publisher = new FilePublisher(kafka.properties(), kafka.name(Topic.EVENTS));
                Cli worker = Cli.start(
                        folder,
                        "run",
                        "--bootstrap",
                        SharedBroker.bootstrap(kafka),
                        "--prefix",
                        kafka.prefix(),
                        "--http-port",
                        0)) {
            browser.until(() -> assertThat(worker.err()).containsPattern(URL));
            String url = URL.matcher(worker.err())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();
            browser.open(url);
            browser.awaitText("main", "No runs yet");
            browser.forgetErrors();

            long startMs = System.currentTimeMillis() - 240_000;
            PlantedRun sick = new PlantedRun(MARKUP, "sick", startMs, false, publisher)
                    .calm(130)
                    .pause(777)
                    .calm(60);
            new PlantedRun("shop", "well", startMs, false, publisher).calm(190);
            new PlantedRun("old", "uptime", 0, true, publisher)
                    .calm(100)
                    .pause(555)
                    .calm(5000);
            publisher.flush();

            showsTheFleet(browser);
            leadsToTheMoment(browser);
            sick.pause(888).calm(11);
            publisher.flush();
            followsWithoutMoving(browser);
            opensAnImportedRun(browser, url);
            browser.assertNoErrorsOrForeignRequests();

            worker.terminate().expectExit(0);
            browser.awaitText("#status", "Disconnected");
            assertThat(browser.text("h1")).isEqualTo("old / uptime");
        }
    }

    private static void showsTheFleet(Browser browser) {
        browser.awaitText("h1", "1 active incident");
        browser.awaitText("[data-key=active]", "Long GC", MARKUP + " / sick", "777 ms");
        browser.awaitText("tr[data-key=shop]", "healthy", "2 ms");
        browser.awaitText("tr[data-key=old]", "no live runs", "–");
        browser.assertFitsAPhone();

        browser.find("#filter").sendKeys("WELL");
        browser.awaitText("[data-key='Matching runs']", "shop / well");
        browser.until(
                () -> assertThat(browser.text("[data-key=Services] .name")).isEqualTo("shop"));
        assertThat(browser.url()).endsWith("#/fleet?q=WELL");
        assertThat(browser.eval("document.activeElement.id")).isEqualTo("filter");
        browser.find("tr[data-key=shop] a").click();
        browser.awaitText("main", "No active incidents", "Count-rate histogram", "well");
        assertThat(browser.highest("Collections")).isEqualTo(10);
    }

    private static void leadsToTheMoment(Browser browser) {
        browser.find(".tabs a:last-child").click();
        browser.awaitText("main", "2 incidents", "old / uptime · imported");
        browser.find(".dates summary").click();
        browser.find(".dates button").click();
        browser.awaitText("main", "1 incident.");
        browser.find(".finding summary").click();
        browser.find("details[open] .primary").click();
        browser.awaitText("main", MARKUP + " / sick", "Minimum mutator utilisation", "before GC", "Time paused");
        browser.awaitText("[data-key=chosen]", "777 ms", MARKUP);
        assertThat(browser.highest("Pauses")).isEqualTo(777);
        assertThat(browser.eval("document.images.length")).isEqualTo(0L);
        browser.assertFitsAPhone();
    }

    private static void followsWithoutMoving(Browser browser) {
        Object scrolled = browser.eval("scrollTo(0, 200), scrollY");
        browser.until(() -> assertThat(browser.highest("Pauses")).isEqualTo(888));
        assertThat(browser.eval("scrollY")).isEqualTo(scrolled).isEqualTo(200L);

        String before = browser.url();
        browser.dragAcrossFirstChart();
        assertThat(browser.url()).isNotEqualTo(before).contains("id=sick-id", "from=", "to=");
    }

    private static void opensAnImportedRun(Browser browser, String url) {
        browser.open(url + "/#/run?id=uptime-id&from=0&to=200000");
        browser.awaitText(
                "main", "old / uptime", "imported", "uptime 0 s to 0:03:20", "No figures here for: allocation rate");
        browser.until(() -> assertThat(browser.highest("Pauses")).isEqualTo(555));
    }
}
