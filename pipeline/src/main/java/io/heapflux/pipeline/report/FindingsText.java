package io.heapflux.pipeline.report;

import io.heapflux.pipeline.incident.Incident;
import io.heapflux.schemas.results.Alert;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The diagnoses of a replay, gravest first, and how often they would have paged. */
final class FindingsText {
    private static final int MAX_FINDINGS = 8;
    private static final int WIDTH = 100;
    private static final String INDENT = "    ";

    private FindingsText() {}

    /** Gives the gravest incident of each rule and service. Long GCs have a list of their own. */
    static List<String> lines(List<Incident> ranked, Function<Alert, String> place) {
        Map<List<String>, List<Incident>> alike = ranked.stream()
                .filter(incident -> !incident.rule().equals(TextReport.LONG_GC))
                .collect(Collectors.groupingBy(
                        incident -> List.of(incident.rule(), incident.service()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<String> lines = new ArrayList<>();
        if (!alike.isEmpty()) {
            lines.add("Findings");
        }
        alike.values().stream().limit(MAX_FINDINGS).forEach(incidents -> describe(incidents, place, lines));
        if (alike.size() > MAX_FINDINGS) {
            lines.add("  and " + (alike.size() - MAX_FINDINGS) + " more, which --format json has too");
        }
        return lines;
    }

    static String pages(Backtest backtest) {
        Map<String, Long> byRule = backtest.pagesByRule();
        long pages = backtest.pages();
        return "Live, the rules would have sent " + (pages == 1 ? "1 page" : pages + " pages")
                + (pages == 0
                        ? "."
                        : byRule.entrySet().stream()
                                .map(rule -> rule.getValue() + " for " + rule.getKey())
                                .collect(Collectors.joining(", ", ": ", ".")));
    }

    private static void describe(List<Incident> incidents, Function<Alert, String> place, List<String> lines) {
        Incident incident = incidents.get(0);
        Alert alert = incident.worst();
        int runs = incident.instancesByRun().size();
        StringJoiner title = new StringJoiner(", ", "  " + incident.severity() + " " + incident.rule() + ": ", "");
        title.add(runs == 1 ? place.apply(alert) : runs + " runs of " + incident.service());
        if (alert.getTimeMs() != null) {
            title.add(Units.moment(incident.openedMs()));
        }
        if (incident.hasOpenCondition()) {
            title.add("still so at the end");
        } else if (!incident.goneConditions().isEmpty()) {
            title.add("until the run was gone");
        } else if (incident.lastMs() > incident.openedMs()) {
            title.add("for " + Units.millis((double) (incident.lastMs() - incident.openedMs())));
        }
        if (incidents.size() > 1) {
            title.add("and " + (incidents.size() == 2 ? "once" : incidents.size() - 1 + " times") + " more");
        }
        lines.add(Units.printable(title.toString()));
        wrap(alert.getMessage(), lines);
        if (alert.getAdvice() != null) {
            wrap("Try: " + alert.getAdvice(), lines);
        }
    }

    private static void wrap(String text, List<String> lines) {
        StringBuilder line = new StringBuilder(INDENT);
        for (String word : Units.printable(text).split(" ", -1)) {
            if (line.length() + word.length() > WIDTH && line.length() > INDENT.length()) {
                lines.add(line.toString().stripTrailing());
                line.setLength(INDENT.length());
            }
            line.append(word).append(' ');
        }
        lines.add(line.toString().stripTrailing());
    }
}
