package io.heapflux.cli.kafka;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The client properties that are not the user's to choose. */
final class PropertyRules {
    /** @param harmless matches the values that change nothing */
    private record Rule(Pattern harmless, String reason) {
        Rule(String harmless, String reason) {
            this(Pattern.compile(harmless, Pattern.CASE_INSENSITIVE), reason);
        }
    }

    private static final String REORDERS = "retries could repeat or reorder a run's events";
    private static final String SPREADS = "every producer must send a run to the same partition";

    private static final Map<String, Rule> RULES = Map.ofEntries(
            entry("isolation.level", new Rule("read_committed", "results that were taken back would be read")),
            entry("enable.auto.commit", new Rule("false", "offsets must be committed together with their results")),
            entry("auto.offset.reset", new Rule("none", "input could be skipped or counted twice without notice")),
            entry("check.crcs", new Rule("true", "damaged records would be counted")),
            entry("acks", new Rule("all|-1", "the loss of one broker could lose acknowledged records")),
            entry("enable.idempotence", new Rule("true", REORDERS)),
            entry("max.in.flight.requests.per.connection", new Rule("[1-5]", "above 5, " + REORDERS)),
            entry("retries", new Rule("(?!0+$).*", "an idempotent producer must retry")),
            entry("transactional.id", new Rule("", "each lane needs its own, or lanes fence each other")),
            entry(
                    "transaction.two.phase.commit.enable",
                    new Rule("false", "a dead worker's transaction would stay open and hold up every reader")),
            entry("group.instance.id", new Rule("", "each lane needs its own, which --member-id gives it")),
            entry("partitioner.class", new Rule("", SPREADS)),
            entry("partitioner.ignore.keys", new Rule("false", SPREADS)),
            entry("interceptor.classes", new Rule("", "an interceptor can change or drop records")));

    /** A shared file has these for another program's group and data. Using its group would move its offsets. */
    private static final Set<String> OF_OTHER_TOOLS = Set.of(
            "group.id",
            "group.protocol",
            "group.remote.assignor",
            "partition.assignment.strategy",
            "share.acknowledgement.mode",
            "share.acquire.mode",
            "allow.auto.create.topics",
            "bootstrap.controllers",
            "key.serializer",
            "value.serializer",
            "key.deserializer",
            "value.deserializer");

    private PropertyRules() {}

    static boolean isIgnored(String name, String value) {
        return OF_OTHER_TOOLS.contains(name) || (value.isEmpty() && RULES.containsKey(name));
    }

    /** Returns why the property would break the guarantee, as the rest of a sentence that begins with its name. */
    static Optional<String> objection(String name, String value) {
        // Quotes around a harmless value are a mistake of syntax, and get that message.
        String unquoted = value.replaceFirst("^[\"'](.+)[\"']$", "$1");
        return Optional.ofNullable(RULES.get(name))
                .filter(rule -> !rule.harmless().matcher(unquoted).matches())
                .map(rule -> "is refused: " + rule.reason() + ". Remove it, and heapflux sets what it needs");
    }
}
