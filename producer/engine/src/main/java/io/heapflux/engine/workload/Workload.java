package io.heapflux.engine.workload;

import java.util.Locale;

/** The applications that come with the engine. */
public enum Workload {
    STEADY("a healthy service: regular young collections, a flat live set and short pauses"),
    BURST("calm for four minutes, then a minute's storm of collections with long pauses, and so on"),
    LEAK("the healthy service, with a list that it never empties; the heap is exhausted after about an hour"),
    PROMOTION("the healthy service, with messages that die just after they are promoted"),
    FRAGMENTATION("the healthy service, with batches of which a few scattered objects stay and pin their pages"),
    TREES("binary trees: many short-lived ones beside one that stays"),
    MOBILE("an app that starts, scrolls, idles and goes to the background, with two workers on a shared heap");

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
