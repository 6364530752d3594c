package io.heapflux.bench.fleet;

import io.heapflux.bench.Scorecard;
import java.util.Locale;

/** The parts of the fleet benchmark. Each has a broker of its own, so that any can run alone. */
public enum FleetPart {
    MEMORY,
    CHURN,
    TAKEOVER,
    LATENCY;

    public static void runAll(Scorecard card) throws Exception {
        for (FleetPart part : values()) {
            part.run(card);
        }
    }

    public String label() {
        return "fleet-" + name().toLowerCase(Locale.ROOT);
    }

    public void run(Scorecard card) throws Exception {
        System.err.println(label() + "...");
        RealEvents events = new RealEvents();
        try (Site site = Site.open()) {
            switch (this) {
                case MEMORY -> LiveRuns.measure(site, events, card);
                case CHURN -> ShortRuns.measure(site, events, card);
                case TAKEOVER -> Takeover.measure(site, events, card);
                case LATENCY -> AlertLatency.measure(site, events, card);
            }
        }
    }
}
