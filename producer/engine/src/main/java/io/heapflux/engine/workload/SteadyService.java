package io.heapflux.engine.workload;

import io.heapflux.engine.Mutator;
import java.util.SplittableRandom;

/**
 * Serves about 500 requests a second, with objects of three lifetimes. Most die with their request. A session lasts
 * about a second, so it is often copied and seldom promoted. A cache entry is promoted, and dies when it is replaced.
 */
final class SteadyService implements Application {
    private static final int SESSIONS = 512;
    private static final int CACHE_ENTRIES = 4096;
    private static final int CACHE_FILLS_PER_TICK = 4;
    private static final int REQUESTS_PER_CACHE_MISS = 6;

    private final Mutator mutator;
    private final SplittableRandom random;
    private final long sessions;
    private final long cache;
    private int cacheSize;
    private long requests;

    SteadyService(Mutator mutator, SplittableRandom random) {
        this.mutator = mutator;
        this.random = random;
        this.sessions = mutator.allocate(SESSIONS, 0);
        this.cache = mutator.allocate(CACHE_ENTRIES, 0);
    }

    @Override
    public void work(long tick) {
        int scope = mutator.openScope();
        // The cache warms up over 20 s. Filling it at once would begin each run with a storm.
        for (int fill = 0; fill < CACHE_FILLS_PER_TICK && cacheSize < CACHE_ENTRIES; fill++) {
            mutator.setReference(cache, cacheSize++, newCacheEntry());
        }
        mutator.closeScope(scope);
        for (int count = random.nextInt(5, 16); count > 0; count--) {
            serveRequest();
        }
    }

    private void serveRequest() {
        int scope = mutator.openScope();
        int key = random.nextInt(cacheSize);
        if (random.nextInt(REQUESTS_PER_CACHE_MISS) == 0) {
            mutator.setReference(cache, key, newCacheEntry());
        }
        int fields = random.nextInt(4, 16);
        long request = mutator.allocate(fields + 1, 16);
        for (int field = 0; field < fields; field++) {
            mutator.setReference(request, field, mutator.allocate(0, random.nextInt(16, 160)));
        }
        mutator.setReference(request, fields, mutator.allocate(0, random.nextInt(256, 2560)));

        long session = mutator.allocate(2, random.nextInt(64, 384));
        mutator.setLong(session, 0, requests);
        mutator.setReference(session, 0, mutator.getReference(request, 0));
        mutator.setReference(session, 1, mutator.getReference(cache, key));
        mutator.setReference(sessions, (int) (requests++ % SESSIONS), session);
        mutator.closeScope(scope);
    }

    private long newCacheEntry() {
        long entry = mutator.allocate(1, 24);
        mutator.setLong(entry, 0, requests);
        int valueBytes = random.nextInt(32) == 0 ? random.nextInt(2048, 12_288) : random.nextInt(64, 1200);
        mutator.setReference(entry, 0, mutator.allocate(0, valueBytes));
        return entry;
    }
}
