package io.heapflux.engine.workload;

import io.heapflux.engine.Mutator;
import io.heapflux.engine.Root;
import java.util.SplittableRandom;

/** Decodes items on a heap of its own, and posts them to a feed in the shared heap. */
final class MobileWorker {
    private static final int RECENT_DOWNLOADS = 64;

    private final Mutator mutator;
    private final SplittableRandom random;
    private final long feed;
    private final long downloads;

    MobileWorker(Mutator mutator, SplittableRandom random, Root feed) {
        this.mutator = mutator;
        this.random = random;
        this.feed = mutator.open(feed);
        this.downloads = mutator.allocate(RECENT_DOWNLOADS, 0);
    }

    void postItem() {
        int scope = mutator.openScope();
        for (int count = random.nextInt(4, 12); count > 0; count--) {
            mutator.allocate(0, random.nextInt(64, 1024));
        }
        long item = mutator.allocateShared(1, 32);
        mutator.setReference(item, 0, mutator.allocateShared(0, random.nextInt(200, 2000)));
        mutator.setReference(feed, random.nextInt(mutator.referenceCount(feed)), item);
        long download = mutator.allocate(1, random.nextInt(512, 4096));
        mutator.setReference(download, 0, item);
        mutator.setReference(downloads, random.nextInt(RECENT_DOWNLOADS), download);
        mutator.closeScope(scope);
    }
}
