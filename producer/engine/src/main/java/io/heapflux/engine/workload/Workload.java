package io.heapflux.engine.workload;

import java.util.Locale;

/** The applications that come with the engine. */
public enum Workload {
    STEADY("a healthy service: regular young collections, a flat live set and short pauses"),
    BURST("calm for four minutes, then a minute's storm of collections with long pauses, and so on");

    private final String description;

    Workload(String description) {
        this.description = description;
    }

    /** Its name on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }
}
