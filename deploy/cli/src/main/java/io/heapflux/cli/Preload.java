package io.heapflux.cli;

import io.heapflux.pipeline.stages.StageFeed;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;

/** Has another core parse Avro's schemas and load Reactor, which takes as long as parsing the command line. */
final class Preload implements Runnable {
    private Preload() {}

    static void inBackground() {
        Thread thread = new Thread(new Preload(), "preload");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void run() {
        Event.getClassSchema();
        new StageFeed();
        RunWindow.getClassSchema();
        RunSummary.getClassSchema();
        Alert.getClassSchema();
    }
}
