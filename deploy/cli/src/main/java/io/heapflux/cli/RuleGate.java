package io.heapflux.cli;

import io.heapflux.cli.io.Streams;
import io.heapflux.pipeline.diagnosis.Rules;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.Severity;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Makes a replay fail if certain rules raise an alert. */
final class RuleGate {
    private static final String ANY = "any";

    @Option(
            names = "--fail-on",
            paramLabel = "RULE",
            split = ",",
            description = "Exit with 3 if this rule raises an alert. May be repeated. '" + ANY
                    + "' is every alert that pages.")
    private Set<String> rules = new HashSet<>();

    private final Map<String, Alert> firstByRule = new TreeMap<>();

    void check(CommandSpec command) {
        for (String rule : rules) {
            Usage.require(
                    command,
                    rule.equals(ANY) || Rules.NAMES.contains(rule),
                    "--fail-on takes " + String.join(", ", Rules.NAMES) + " or " + ANY + ", not '" + rule + "'");
        }
    }

    void add(Results results) {
        for (Alert alert : results.alerts()) {
            if (rules.contains(alert.getRule()) || (rules.contains(ANY) && alert.getSeverity() != Severity.notice)) {
                firstByRule.putIfAbsent(alert.getRule(), alert);
            }
        }
    }

    /** Says what failed, and returns the exit status. */
    int judge() {
        firstByRule.forEach((rule, alert) ->
                Streams.tell("failed on " + rule + " in " + alert.getService() + ": " + alert.getMessage()));
        return firstByRule.isEmpty() ? ExitCode.OK : Heapflux.GATE_NOT_MET;
    }
}
