package io.heapflux.engine.workload;

import io.heapflux.engine.GcReason;
import io.heapflux.engine.GcType;
import io.heapflux.engine.Heap;
import io.heapflux.engine.Mutator;
import io.heapflux.engine.Root;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * An app that starts up and then lives the same two minutes again and again: it browses, scrolls, idles, opens a
 * gallery and goes to the background. Two workers fill its feed through a shared heap. One thread takes turns at all
 * three heaps, so that the seed decides their order.
 */
final class MobileApp implements Application {
    private static final int STARTUP_TICKS = 3 * TICKS_PER_SECOND;
    private static final int CYCLE_SECONDS = 120;
    private static final int CLASSES_PER_TICK = 20;
    private static final int FEED_ITEMS = 2048;
    private static final int CACHED_VIEWS = 8192;
    private static final int GALLERY_TILES = 48_000;
    private static final int TILES_PER_TICK = GALLERY_TILES / (10 * TICKS_PER_SECOND);
    private static final int SCREENSHOT_BYTES = 3 << 20;
    private static final int BITMAP_BYTES = 256 << 10;

    private enum Activity {
        BROWSING,
        SCROLLING,
        IDLE,
        GALLERY,
        BACKGROUND;

        static Activity at(long second) {
            if ((second >= 15 && second < 35) || (second >= 45 && second < 50)) {
                return SCROLLING;
            }
            if (second >= 60 && second < 80) {
                return IDLE;
            }
            if (second >= 80 && second < 90) {
                return GALLERY;
            }
            return second >= 95 ? BACKGROUND : BROWSING;
        }
    }

    private final Heap heap;
    private final Mutator mutator;
    private final SplittableRandom random;
    private final List<MobileWorker> workers = new ArrayList<>();
    private final long feed;
    private final long classes;
    private final long views;
    private final long gallery;
    private Activity activity = Activity.BROWSING;
    private int nextTile;

    MobileApp(HeapGroup heaps, SplittableRandom random) {
        this.heap = heaps.newSharingHeap("");
        this.mutator = heap.attach();
        this.random = random;
        heap.setStartingUp(true);
        feed = mutator.allocateSharedNonMovable(FEED_ITEMS, 0);
        classes = mutator.allocateNonMovable(STARTUP_TICKS * CLASSES_PER_TICK, 0);
        views = mutator.allocate(CACHED_VIEWS, 0);
        gallery = mutator.allocate(GALLERY_TILES, 0);
        try (Root feedRoot = mutator.newRoot(feed)) {
            for (String name : List.of("-worker-1", "-worker-2")) {
                workers.add(new MobileWorker(heaps.newSharingHeap(name).attach(), random.split(), feedRoot));
            }
        }
    }

    @Override
    public void work(long tick) {
        int scope = mutator.openScope();
        if (tick < STARTUP_TICKS) {
            loadClasses((int) tick);
        } else if (tick == STARTUP_TICKS) {
            heap.setStartingUp(false);
        }
        Activity next = Activity.at(tick / TICKS_PER_SECOND % CYCLE_SECONDS);
        if (next != activity) {
            switchTo(next);
        }
        switch (activity) {
            case BROWSING -> drawFrame(8);
            case SCROLLING -> drawFrame(40);
            case GALLERY -> loadTiles();
            case IDLE, BACKGROUND -> mutator.allocate(0, random.nextInt(256, 4096));
        }
        mutator.closeScope(scope);
        if (activity != Activity.BACKGROUND || tick % 10 == 0) {
            workers.forEach(MobileWorker::postItem);
        }
    }

    private void switchTo(Activity next) {
        heap.setSensitive(next == Activity.SCROLLING);
        heap.setIdle(next == Activity.IDLE);
        if (next == Activity.GALLERY) {
            // The gallery needs much memory, so it has the heap collected and waits for that.
            heap.startMarking(GcReason.HINT);
            mutator.finishMarking(GcReason.HINT);
        } else if (next == Activity.BACKGROUND) {
            closeGallery();
            mutator.allocate(0, SCREENSHOT_BYTES);
        }
        heap.setBackground(next == Activity.BACKGROUND);
        if (next == Activity.BACKGROUND) {
            mutator.collect(GcType.SHARED_COMPRESS, GcReason.SWITCH_BACKGROUND);
        }
        activity = next;
    }

    private void loadClasses(int tick) {
        for (int index = 0; index < CLASSES_PER_TICK; index++) {
            long type = mutator.allocateNonMovable(1, random.nextInt(64, 400));
            mutator.setReference(type, 0, mutator.allocate(0, random.nextInt(500, 6000)));
            mutator.setReference(classes, tick * CLASSES_PER_TICK + index, type);
        }
    }

    private void drawFrame(int newViews) {
        for (int count = 0; count < newViews; count++) {
            mutator.allocate(0, random.nextInt(256, 2048));
            long view = mutator.allocate(1, random.nextInt(64, 480));
            mutator.setReference(view, 0, mutator.getReference(feed, random.nextInt(FEED_ITEMS)));
            mutator.setReference(views, random.nextInt(CACHED_VIEWS), view);
            if (random.nextInt(100) == 0) {
                // The pixels are only accounted for, so there is nothing to free.
                mutator.bindNative(view, BITMAP_BYTES, () -> {});
            }
        }
    }

    private void loadTiles() {
        for (int count = 0; count < TILES_PER_TICK; count++) {
            mutator.setReference(gallery, nextTile, mutator.allocate(0, random.nextInt(300, 500)));
            nextTile = (nextTile + 1) % GALLERY_TILES;
        }
    }

    /** Keeps a few thumbnails, which leaves the old space sparse. */
    private void closeGallery() {
        for (int tile = 0; tile < GALLERY_TILES; tile++) {
            if (random.nextInt(10) != 0) {
                mutator.setReference(gallery, tile, Mutator.NULL);
            }
        }
        mutator.collect(GcType.OLD, GcReason.HINT);
    }
}
