package io.heapflux.engine;

import io.heapflux.engine.gc.Spaces;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The sizes of the spaces at one moment. */
final class Census {
    private final Spaces spaces;
    private final long[] usedBytes;
    private final long[] committedBytes;

    Census(Spaces spaces) {
        this.spaces = spaces;
        var all = spaces.all();
        usedBytes = new long[all.size()];
        committedBytes = new long[all.size()];
        for (int index = 0; index < all.size(); index++) {
            usedBytes[index] = all.get(index).usedBytes();
            committedBytes[index] = all.get(index).committedBytes();
        }
    }

    /** Writes the change from that moment to now into a collection. */
    void describeChange(GcCollection collection) {
        Census after = new Census(spaces);
        List<Space> changes = new ArrayList<>();
        for (var space : spaces.all()) {
            int index = changes.size();
            changes.add(new Space(
                    space.name(),
                    space.equals(spaces.young()) ? Generation.young : Generation.old,
                    new Usage(
                            usedBytes[index],
                            after.usedBytes[index],
                            committedBytes[index],
                            after.committedBytes[index])));
        }
        collection.setSpaces(changes);
        collection.setHeap(
                new Usage(sum(usedBytes), sum(after.usedBytes), sum(committedBytes), sum(after.committedBytes)));
        collection.setFreedBytes(sum(usedBytes) - sum(after.usedBytes));
    }

    private static long sum(long[] bytes) {
        return Arrays.stream(bytes).sum();
    }
}
