package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;
import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells one JVM's life from the next by the ids, which count up through a life. The header does not tell: rotation
 * closes the document and repeats the header too.
 */
final class Runs {
    private final LogContext context;
    private final Map<String, Integer> earlierIds = new HashMap<>();
    private final Header header = new Header();
    private JvmRun current;
    private long lastOrderedId = BAD;
    private Position first = Position.UNKNOWN;
    private long lastId = NONE;
    private long lastStampNs = NONE;

    Runs(LogContext context) {
        this.context = context;
        current = new JvmRun(context, header, earlierIds);
    }

    JvmRun current() {
        return current;
    }

    Header header() {
        return header;
    }

    void readHeader(Tag tag) {
        header.read(tag);
        if (tag.element == Element.INITIALIZED) {
            advance(tag);
            if (tag.has(Attribute.ID)) {
                current.readInitialized(tag);
            }
        }
    }

    /** Moves to a tag of today's format. Threads can write most tags out of turn, but not those tested here. */
    void advance(Tag tag) {
        long id = tag.number(Attribute.ID);
        if (id == BAD || !tag.has(Attribute.TIMESTAMP)) {
            return;
        }
        switch (tag.element) {
            case INITIALIZED, EXCLUSIVE_START, CYCLE_START -> advanceInOrder(id, tag.stampNs());
            default -> moveTo(id, tag.stampNs());
        }
    }

    /** Moves to an id that is higher than all before it, unless another JVM wrote it. */
    void advanceInOrder(long id, long stampNs) {
        if (id <= lastOrderedId) {
            current.end();
            current = new JvmRun(context, header, earlierIds);
        }
        lastOrderedId = id;
        moveTo(id, stampNs);
    }

    Position firstPosition() {
        return first;
    }

    Position lastPosition() {
        return new Position(lastStampNs, NONE, lastId, NONE, false, false);
    }

    private void moveTo(long id, long stampNs) {
        if (lastId == NONE) {
            first = new Position(stampNs, NONE, id, NONE, id == 1, false);
        }
        lastId = id;
        lastStampNs = stampNs;
    }
}
