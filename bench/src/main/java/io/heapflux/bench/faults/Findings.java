package io.heapflux.bench.faults;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The promises that the job broke. Any thread may add one, and it is printed at once. */
final class Findings {
    private final AtomicInteger count = new AtomicInteger();
    private final boolean allKindsOfFault;

    Findings(boolean allKindsOfFault) {
        this.allKindsOfFault = allKindsOfFault;
    }

    /** A check that met no case would pass whatever the job did. */
    void requireSome(String what, long cases) {
        if (cases == 0 && allKindsOfFault) {
            add(what + ": there were none, so nothing was checked");
        }
    }

    void add(String finding) {
        count.incrementAndGet();
        System.err.println("BROKEN: " + finding);
    }

    int count() {
        return count.get();
    }

    /** Adds one finding for all of these, if there are any. */
    void addAny(String what, List<?> cases) {
        if (!cases.isEmpty()) {
            add(cases.size() + " " + what + ". The first is " + cases.get(0));
        }
    }
}
