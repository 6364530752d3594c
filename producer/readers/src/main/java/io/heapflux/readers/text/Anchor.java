package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.schemas.events.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Times one run by a {@link SteadyClock}, and ties it to the date that two of its first three lines agree on. The
 * run's events pass through here, and wait until that is known.
 */
public final class Anchor implements Consumer<Event> {
    private static final int MAX_HELD = 64;

    private final LogContext context;
    private final SteadyClock clock = new SteadyClock();
    private final List<Event> held = new ArrayList<>();
    private int lines;
    private boolean fixed;
    private long shiftNs;

    public Anchor(LogContext context) {
        this.context = context;
    }

    /** Returns the time to give the events of a line with these stamps, as {@link SteadyClock#timeNs} does. */
    public long timeNs(long dateNs, long uptimeNs) {
        long earlierCorrectionNs = clock.correctionNs();
        long timeNs = clock.timeNs(dateNs, uptimeNs);
        if (!fixed && timeNs != NONE && uptimeNs != NONE && ++lines > 1) {
            boolean agreesWithLast = clock.correctionNs() == earlierCorrectionNs;
            if (agreesWithLast || lines == 3) {
                shiftNs = agreesWithLast ? -earlierCorrectionNs : 0;
                fix();
            }
        }
        context.continuity().setLagNs(-(clock.correctionNs() + shiftNs));
        return timeNs;
    }

    /** See {@link SteadyClock#loseUptime}. */
    public void loseUptime() {
        clock.loseUptime();
    }

    @Override
    public void accept(Event event) {
        if (fixed || lines == 0) {
            send(event);
        } else if (held.add(event) && held.size() == MAX_HELD) {
            fix();
        }
    }

    /** Sends what waits, by the first date, since no other line has come. */
    public void release() {
        if (!held.isEmpty()) {
            fix();
        }
    }

    private void fix() {
        fixed = true;
        held.forEach(this::send);
        held.clear();
    }

    private void send(Event event) {
        Long endNs = event.getEndNs();
        if (shiftNs != 0 && endNs != null) {
            event.setEndNs(endNs + shiftNs);
        }
        context.sink().accept(event);
    }
}
