package io.heapflux.readers.openj9;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can go wrong in a collection. The names are fixed, so that an application's own XML never reaches an event. */
final class Failures {
    static final String ABORTED_COLLECTION = "aborted collection";
    static final String FAILED_TENURE = "failed tenure";
    static final String CONCURRENT_HALTED = "concurrent halted";
    static final String CONCURRENT_ABORTED = "concurrent aborted";
    static final String ALLOCATION_UNSATISFIED = "allocation unsatisfied";

    /** Other warnings, such as those about clocks and sweeps, are remarks. */
    private static final List<String> WARNINGS = List.of(
            ABORTED_COLLECTION,
            "operation aborted",
            "excessive gc activity",
            "remembered set overflow",
            "scan cache overflow",
            "work stack overflow",
            "work packet overflow",
            "compaction prevented");

    private Failures() {}

    static @Nullable String ofWarning(Tag warning) {
        for (String failure : WARNINGS) {
            if (warning.text(Attribute.DETAILS).contains(failure)) {
                return failure;
            }
        }
        return null;
    }
}
