package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.stats.Rule;
import java.util.List;
import java.util.stream.Stream;

/** The rules, for those who know them only by name. */
public final class Rules {
    public static final List<String> NAMES =
            Stream.of(Rule.values()).map(Rule::id).toList();

    private Rules() {}
}
