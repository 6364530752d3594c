package io.heapflux.readers.jfr;

import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.jfr.Bookmark.Place;
import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects from a running HotSpot JVM through a JFR recording. Nothing is loaded into the application. */
public final class AttachedJvm {
    private static final long POLL_MS = 250;
    private static final long SILENCE_NS = Duration.ofSeconds(4).toNanos();

    /**
     * Where the events go.
     *
     * @param events must never wait
     * @param allDelivered whether every event so far is safe, so that no restart need send it again
     * @param messages takes sentences for the user
     */
    public record Outlet(Consumer<Event> events, BooleanSupplier allDelivered, Consumer<String> messages) {}

    private enum Ending {
        /** A JVM that is slow to exit stops its recordings first, so the two cannot be told apart. */
        BY_JVM(JvmRun.RECORDING_ENDED),
        STOPPED("collector stopped");

        final String reason;

        Ending(String reason) {
            this.reason = reason;
        }
    }

    private final JvmProcess jvm;
    private final @Nullable PerfCounters counters;
    private final GcRecording recording;
    private final Outlet outlet;
    private final BooleanSupplier stop;

    private AttachedJvm(JvmProcess jvm, @Nullable PerfCounters counters, Outlet outlet, BooleanSupplier stop) {
        this.counters = counters;
        this.jvm = jvm;
        this.recording = new GcRecording(jvm);
        this.outlet = outlet;
        this.stop = stop;
    }

    /**
     * Collects until the JVM ends or {@code stop} says so. It carries on the run of a collector that was killed.
     *
     * @throws BadInputException if the process is not a JVM that can be collected from
     */
    public static void collect(long pid, ReadOptions options, Outlet outlet, BooleanSupplier stop)
            throws IOException, InterruptedException {
        JvmProcess jvm = JvmProcess.find(pid);
        try (PerfCounters counters = PerfCounters.open(jvm)) {
            new AttachedJvm(jvm, counters, outlet, stop).attach(options);
        }
    }

    private void attach(ReadOptions options) throws IOException, InterruptedException {
        String version = recording.supportedVersion();
        String instance = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip() + ":" + jvm.pid();
        boolean adopted = recording.isRunning();
        long nowNs = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
        if (!adopted) {
            recording.start();
        }
        boolean mustStop = !adopted;
        try {
            LastPauses tally = counters == null ? new LastPauses(false, 0, nowNs) : counters.beginTally();
            Path repository = recording.repository();
            try (Bookmark bookmark = Bookmark.lock(repository)) {
                if (bookmark == null) {
                    throw new BadInputException("another collector is attached to the JVM " + jvm.pid());
                }
                Place saved = adopted ? bookmark.read() : null;
                Place from = saved == null ? Place.ofNewRun(nowNs) : saved;
                bookmark.write(from);
                // After a failure from here on, the next collector carries on with the recording.
                mustStop = false;
                LiveRun run = new LiveRun(
                        from, instance, version, options, RepositoryReader.ticksOf(repository), tally, outlet.events());
                try (RepositoryReader reader = new RepositoryReader(repository, from.startNs(), run)) {
                    finish(watch(reader, run, tally, bookmark), reader, run, tally, bookmark);
                }
            }
        } finally {
            if (mustStop && jvm.isAlive()) {
                recording.stop();
            }
        }
    }

    private Ending watch(RepositoryReader reader, LiveRun run, LastPauses tally, Bookmark bookmark)
            throws IOException, InterruptedException {
        Place seen = run.reached();
        long lastNews = System.nanoTime();
        boolean announced = false;
        while (reader.isReading() && jvm.isAlive()) {
            if (stop.getAsBoolean()) {
                return Ending.STOPPED;
            }
            Thread.sleep(POLL_MS);
            Place reached = run.reached();
            tally.sample(pauseCount(), reached.upToNs());
            if (outlet.allDelivered().getAsBoolean()) {
                bookmark.write(reached);
            }
            if (!reached.equals(seen)) {
                if (!announced) {
                    outlet.messages().accept("attached to the JVM " + jvm.pid() + ", as run " + reached.run() + ".");
                }
                announced = true;
                seen = reached;
                lastNews = System.nanoTime();
            } else if (System.nanoTime() - lastNews > SILENCE_NS) {
                if (!nudge()) {
                    return Ending.BY_JVM;
                }
                lastNews = System.nanoTime();
            }
        }
        return Ending.BY_JVM;
    }

    private long pauseCount() throws IOException {
        return counters == null ? 0 : counters.count();
    }

    /** Returns false if someone else has stopped the recording. */
    private boolean nudge() throws InterruptedException {
        try {
            return recording.forceFlush();
        } catch (IOException busy) {
            // A long pause is silent too.
            return true;
        }
    }

    private void finish(Ending ending, RepositoryReader reader, LiveRun run, LastPauses tally, Bookmark bookmark)
            throws IOException, InterruptedException {
        long finalCount = pauseCount();
        if (ending == Ending.STOPPED) {
            try {
                recording.stop();
            } catch (IOException e) {
                // A pod's containers are all told to stop at once.
                if (jvm.isAlive() && reader.isReading()) {
                    throw e;
                }
            }
        }
        reader.catchUp();
        bookmark.delete();
        boolean readToEnd = !reader.isReading();
        if (counters == null) {
            // A JVM that exits marks its last chunk, and one that is killed leaves its chunks.
            boolean deletedUnread = !readToEnd && !jvm.isAlive() && reader.isDeleted();
            run.end(ending.reason, () -> deletedUnread ? 1 : 0);
        } else {
            run.end(ending.reason, () -> tally.lost(finalCount, readToEnd || ending == Ending.STOPPED));
        }
        if (ending == Ending.BY_JVM) {
            outlet.messages().accept("the JVM " + jvm.pid() + " has ended, or its recording was stopped.");
        }
    }
}
