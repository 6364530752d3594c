package io.heapflux.pipeline.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.report.Report;
import io.heapflux.pipeline.stages.Replay;
import io.heapflux.schemas.RunEvents;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class HtmlReportTest {
    private static String report(List<String> notes, Consumer<Replay> events) throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        try (HtmlReport report = new HtmlReport()) {
            Replay replay = new Replay(report::add);
            events.accept(replay);
            replay.finish();
            report.write(new Report.Input(0, 0, notes), page);
        }
        assertThat(page.size()).isLessThan(3_000_000);
        return page.toString(UTF_8);
    }

    @Test
    void ofThousandsOfRunsWithAlertsTheOneWithTheWorstPauseIsChartedFirst() throws IOException {
        String page = report(List.of(), replay -> {
            for (int number = 0; number < 3000; number++) {
                RunEvents run = new RunEvents("run-" + number, "service-" + number + "<".repeat(150), "hotspot");
                for (int i = 1; i <= 10; i++) {
                    replay.accept(Synthetic.pause(run, i * 400_000L, number == 1234 && i == 7 ? 4321 : 250));
                }
            }
        });
        assertThat(page).contains("\"runCount\":3000");
        assertThat(Synthetic.numbers(page.substring(page.indexOf("\"pauses\":{\"rows\"")), "rows"))
                .containsSequence(2_800_000.0, 4321.0);
    }

    @Test
    void longRunsAreLeftUnchartedUntilThePageFits() throws IOException {
        Random random = new Random(6);
        String page = report(Collections.nCopies(5000, "<".repeat(4000)), replay -> {
            for (int number = 0; number < 20; number++) {
                RunEvents run = new RunEvents("run-" + number, "shop", "hotspot");
                for (int i = 1; i <= 4000; i++) {
                    long pauseMs = number == 19 && i == 3333 ? 199 : 1 + random.nextInt(150);
                    replay.accept(Synthetic.pause(run, Synthetic.DATE_MS + i * 1700L, pauseMs));
                }
            }
        });
        assertThat(page.split("\"timeline\":", -1)).hasSize(8 + 1);
        assertThat(Synthetic.numbers(page, "pauseMax")).contains(199.0);
    }

    @Test
    void noNameCanEndTheDataOrFillASlot() throws IOException {
        String name = "</script><!-- {{data}} $1 \\";
        String page = report(
                List.of(name),
                replay -> replay.accept(Synthetic.pause(new RunEvents(name, name, "hotspot"), 1000, 500)));
        String data = page.substring(page.indexOf("id=\"data\">"), page.lastIndexOf("</script>"));
        assertThat(data).doesNotContain("<").contains("\"service\":\"\\u003c/script>\\u003c!-- {{data}} $1 \\\\\"");
    }
}
