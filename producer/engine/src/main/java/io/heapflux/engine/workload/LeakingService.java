package io.heapflux.engine.workload;

import io.heapflux.engine.Mutator;
import java.util.SplittableRandom;

/** The steady service, with an audit trail that nothing reads or trims. It grows by about 4 MB a minute. */
final class LeakingService implements Application {
    private static final int RECORDS_PER_TICK = 4;

    private final Mutator mutator;
    private final SplittableRandom random;
    private final SteadyService service;
    private final long trail;

    LeakingService(Mutator mutator, SplittableRandom random) {
        this.mutator = mutator;
        this.random = random.split();
        this.service = new SteadyService(mutator, random);
        this.trail = mutator.allocate(1, 0);
    }

    @Override
    public void work(long tick) {
        service.work(tick);
        int scope = mutator.openScope();
        for (int count = 0; count < RECORDS_PER_TICK; count++) {
            long record = mutator.allocate(1, random.nextInt(180, 490));
            mutator.setReference(record, 0, mutator.getReference(trail, 0));
            mutator.setReference(trail, 0, record);
        }
        mutator.closeScope(scope);
    }
}
