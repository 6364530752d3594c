package io.heapflux.pipeline.stages;

import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The events of the batch that is being filled. The objects are used again for the next. */
public final class FlatEvents {
    private final List<FlatEvent> events = new ArrayList<>();
    private int kept;

    /** Returns the object to fill next. It is not part of the batch yet, as filling it may fail. */
    public FlatEvent spare() {
        if (kept == events.size()) {
            events.add(new FlatEvent());
        }
        return events.get(kept);
    }

    /** Returns the size of the batch with it. */
    public int keepSpare() {
        return ++kept;
    }

    public List<FlatEvent> kept() {
        return events.subList(0, kept);
    }

    /** Takes back all but the first {@code count}. */
    void truncate(int count) {
        kept = count;
    }

    /** Takes out the first {@code count}. */
    void drop(int count) {
        Collections.rotate(kept(), -count);
        kept -= count;
    }

    public void clear() {
        kept = 0;
    }
}
