package io.heapflux.cli.group;

import io.heapflux.schemas.wire.HeapfluxRecord;
import java.util.List;
import java.util.stream.Stream;

/**
 * The work on the partitions that a worker owns between two rebalances. It stores no state: it names the records that
 * its state comes from, and the next owner reads those again.
 */
public interface Share {
    /** Takes a record that an earlier owner has dealt with. All that were kept come, and others may. */
    void recall(HeapfluxRecord record, Place place);

    /** Takes a new record. Nothing of it may show before {@link #committed}. */
    void add(HeapfluxRecord record, Place place);

    /** Says that all has been recalled, and hands over the earlier owner's notes. */
    default void restored(List<String> notes) {}

    /** Says, before any record comes, that the group is new. */
    default void isFirstOwner() {}

    /** Says that each partition has been read to its end since the last call. */
    default void caughtUp(long nowMs) {}

    Stream<Place> kept();

    /** Returns short words of letters, digits and dots for the next owner. Those that do not fit are left out. */
    default List<String> notes() {
        return List.of();
    }

    /** Says that the group has confirmed this owner, and that no other will be given these records as new. */
    void committed(long nowMs);

    /** Says that the worker is about to stop. */
    default void hurry() {}

    /** Returns whether a worker that stops may leave it. */
    default boolean isSettled() {
        return true;
    }

    /** Says that the partitions are no longer this worker's. */
    void end();
}
