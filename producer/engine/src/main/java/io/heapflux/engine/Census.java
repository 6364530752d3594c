package io.heapflux.engine;

import io.heapflux.engine.gc.Globals;
import io.heapflux.engine.gc.GrowthLimit;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.space.Space;
import io.heapflux.engine.space.YoungSpace;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.NativeMemory;
import io.heapflux.schemas.events.Usage;
import java.util.ArrayList;
import java.util.List;

/** The sizes of a heap's spaces and native bindings at one moment. */
final class Census {
    private final List<? extends Space> spaces;
    private final Memory memory;
    private final Globals globals;
    private final GrowthLimit nativeLimit;
    private final long[] usedBytes;
    private final long[] committedBytes;
    private final NativeMemory nativeMemory = new NativeMemory();

    Census(List<? extends Space> spaces, Memory memory, Globals globals, GrowthLimit nativeLimit) {
        this.spaces = spaces;
        this.memory = memory;
        this.globals = globals;
        this.nativeLimit = nativeLimit;
        usedBytes = new long[spaces.size()];
        committedBytes = new long[spaces.size()];
        for (int index = 0; index < spaces.size(); index++) {
            usedBytes[index] = spaces.get(index).usedBytes();
            committedBytes[index] = spaces.get(index).committedBytes();
        }
        nativeMemory.setBindingsBefore((long) globals.bindingCount());
        nativeMemory.setBindingBeforeBytes(globals.nativeBytes());
        nativeMemory.setLimitBeforeBytes(nativeLimit.softBytes());
    }

    /** Writes the change from that moment to now into a collection. */
    void describeChange(GcCollection collection) {
        Census after = new Census(spaces, memory, globals, nativeLimit);
        List<io.heapflux.schemas.events.Space> changes = new ArrayList<>();
        for (Space space : spaces) {
            int index = changes.size();
            changes.add(new io.heapflux.schemas.events.Space(
                    space.name(),
                    space instanceof YoungSpace ? Generation.young : Generation.old,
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
        nativeMemory.setBindingAfterBytes(globals.nativeBytes());
        nativeMemory.setLimitAfterBytes(nativeLimit.softBytes());
        nativeMemory.setRegionAfterBytes(memory.committedBytes());
        collection.setNativeMemory(nativeMemory);
    }

    private static long sum(long[] bytes) {
        long sum = 0;
        for (long part : bytes) {
            sum += part;
        }
        return sum;
    }
}
