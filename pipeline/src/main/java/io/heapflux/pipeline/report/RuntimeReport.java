package io.heapflux.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.wire.FlatEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report in another runtime's layout. Those describe one heap, so each run is printed in turn. */
public final class RuntimeReport implements Report {
    /** The layout, for one run. */
    interface Layout {
        /** Returns the text for a new event, which is mostly none. */
        default String onEvent(FlatEvent event) {
            return "";
        }

        String atEnd(RunSummary run);

        /** Returns what the run lacks that the layout would show, or null. */
        @Nullable
        String missing(RunSummary run);
    }

    private final Supplier<Layout> layouts;
    private final Map<String, Layout> runs = new HashMap<>();
    private final Map<String, RunSummary> summaries = new LinkedHashMap<>();
    private final RunTexts texts = new RunTexts();

    private RuntimeReport(Supplier<Layout> layouts) {
        this.layouts = layouts;
    }

    public static Report art() {
        return new RuntimeReport(ArtLayout::new);
    }

    public static Report ark() {
        return new RuntimeReport(ArkLayout::new);
    }

    public static Report openJ9() {
        return new RuntimeReport(OpenJ9Layout::new);
    }

    private Layout layout(String run) {
        return runs.computeIfAbsent(run, unused -> layouts.get());
    }

    @Override
    public void add(Results results) {
        results.admitted()
                .forEach(event -> texts.append(event.run, layout(event.run).onEvent(event)));
        results.summaries().forEach(summary -> summaries.put(summary.getRun(), summary));
    }

    @Override
    public List<String> notes() {
        return summaries.values().stream()
                .flatMap(summary -> Stream.ofNullable(layout(summary.getRun()).missing(summary))
                        .map(missing -> summary.getService() + " has no " + missing + "."))
                .distinct()
                .toList();
    }

    @Override
    public void write(Input input, OutputStream out) throws IOException {
        for (RunSummary summary : summaries.values()) {
            if (summaries.size() > 1) {
                String name = RunText.name(summary.getService(), summary.getInstance());
                out.write((Units.printable("# " + name + " (run " + summary.getRun() + ")") + "\n").getBytes(UTF_8));
            }
            texts.writeTo(out, summary.getRun());
            out.write(layout(summary.getRun()).atEnd(summary).getBytes(UTF_8));
        }
    }

    @Override
    public void close() throws IOException {
        texts.close();
    }
}
