package io.heapflux.engine.workload;

import io.heapflux.engine.Mutator;
import java.util.SplittableRandom;

/**
 * The steady service, with messages that wait 3 s for an acknowledgement. That is just over two young collections, so
 * nearly all of them are promoted and then die at once. The live set stays flat.
 */
final class QueueingService implements Application {
    private static final int MESSAGES_PER_TICK = 80;
    private static final int QUEUE_LENGTH = 3 * TICKS_PER_SECOND * MESSAGES_PER_TICK;

    private final Mutator mutator;
    private final SplittableRandom random;
    private final SteadyService service;
    private final long queue;
    private int tail;

    QueueingService(Mutator mutator, SplittableRandom random) {
        this.mutator = mutator;
        this.random = random.split();
        this.service = new SteadyService(mutator, random);
        this.queue = mutator.allocate(QUEUE_LENGTH, 0);
    }

    @Override
    public void work(long tick) {
        service.work(tick);
        int scope = mutator.openScope();
        for (int count = 0; count < MESSAGES_PER_TICK; count++) {
            mutator.setReference(queue, tail, mutator.allocate(0, random.nextInt(256, 500)));
            tail = (tail + 1) % QUEUE_LENGTH;
        }
        mutator.closeScope(scope);
    }
}
