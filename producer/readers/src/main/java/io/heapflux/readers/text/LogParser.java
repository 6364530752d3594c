package io.heapflux.readers.text;

/**
 * Turns the lines of one log into events.
 *
 * <p>The events of a log must be a prefix of those of any longer copy, or importing that copy would count wrongly.
 */
public interface LogParser {
    /** Takes the next line, which may be the application's. The line is reused after the call. */
    void accept(Line line);

    /**
     * Says that a followed log has not grown for a second or two, so the runtime has written all that belongs to its
     * last record. Sends what was held back only for such lines. More lines may follow, and the events must be the
     * same as without this call.
     */
    void settle();

    /** Sends what is held back and that no later line could change. */
    void finish();

    /** The same when another process has taken this one's place, so that its run is over. */
    default void finishBeforeSuccessor() {
        finish();
    }

    /** Returns where the lines so far began. */
    Position firstPosition();

    /** Returns where the lines so far ended. */
    Position lastPosition();
}
