package io.heapflux.cli.config;

import io.heapflux.schemas.BadInputException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import picocli.CommandLine.TypeConversionException;

/** A value in the file and its place, which every error names. Values are text, so YAML never guesses at a type. */
record Setting(Path file, int line, String path, Node node) {
    BadInputException error(String problem) {
        return new BadInputException(file + ", line " + line + ": " + (path.isEmpty() ? "" : path + ": ") + problem);
    }

    boolean isMap() {
        return node instanceof MappingNode;
    }

    /** Returns the entries of a map whose keys must be among these. */
    Map<String, Setting> entries(List<String> validKeys) {
        Map<String, Setting> entries = entries();
        entries.forEach((key, entry) -> {
            if (!validKeys.contains(key)) {
                throw entry.error("unknown key. Did you mean '" + nearest(key, validKeys) + "'? The keys here are "
                        + String.join(", ", validKeys));
            }
        });
        return entries;
    }

    /** Returns the entries of a map. A section whose lines are all commented out has none. */
    Map<String, Setting> entries() {
        Map<String, Setting> entries = new LinkedHashMap<>();
        if (node.getTag().equals(Tag.NULL)) {
            return entries;
        }
        if (!(node instanceof MappingNode map)) {
            throw error("expected lines of the form 'key: value'");
        }
        for (NodeTuple tuple : map.getValue()) {
            int keyLine = lineOf(tuple.getKeyNode());
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                throw new Setting(file, keyLine, path, node).error("a key must be a plain name");
            }
            String keyPath = path.isEmpty() ? key.getValue() : path + "." + key.getValue();
            Setting entry = new Setting(file, keyLine, keyPath, tuple.getValueNode());
            if (key.getTag().equals(Tag.MERGE)) {
                throw entry.error("merge keys are not read. Write the keys out, or use an alias as the whole value");
            }
            Setting earlier = entries.put(key.getValue(), entry);
            if (earlier != null) {
                throw entry.error("repeated key, which line " + earlier.line + " already sets");
            }
        }
        return entries;
    }

    /** Returns the items of a list. A single value is a list of one. */
    List<Setting> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream()
                        .map(item -> new Setting(file, lineOf(item), path, item))
                        .toList()
                : List.of(this);
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("expected one value, not a " + (isMap() ? "map" : "list"));
        }
        if (node.getTag().equals(Tag.NULL)) {
            throw error("the value is missing");
        }
        return scalar.getValue().strip();
    }

    Duration duration() {
        return duration(DurationConverter.SHORTEST_MS);
    }

    /** Returns a length of time that may be as short as a microsecond, as pauses can be. */
    Duration fineDuration() {
        return duration(new BigDecimal("0.001"));
    }

    private Duration duration(BigDecimal shortestMs) {
        try {
            return DurationConverter.convert(text(), shortestMs);
        } catch (TypeConversionException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }

    private static String nearest(String key, List<String> validKeys) {
        String lower = key.toLowerCase(Locale.ROOT);
        return validKeys.stream()
                .min(Comparator.comparing(
                        valid -> LevenshteinDistance.getDefaultInstance().apply(lower, valid)))
                .orElseThrow();
    }
}
