package io.heapflux.readers.follow;

import static java.util.Objects.requireNonNull;

import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.TextLog;
import io.heapflux.readers.text.Continuity;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.collector.ChainMark;
import io.heapflux.schemas.collector.LogMark;
import io.heapflux.schemas.collector.RunMark;
import io.heapflux.schemas.events.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows a log on a pipe. One thread appends, and another keeps time.
 *
 * <p>A command such as {@code adb logcat} begins with a backlog. Its events are held until {@link #release}, which
 * looks among them for the last that were sent before a restart.
 */
public final class PipeFollower {
    private static final String NAME = "standard input";
    private static final String FILE_NAME = "stdin";
    private static final int MAX_HELD_EVENTS = 50_000;

    private final List<Event> held = new ArrayList<>();
    private final UndatedRuns undated = new UndatedRuns();
    private final Continuity continuity = new Continuity();
    private final RunLedger ledger;
    private final TextLog log;
    private final GrowingText text;
    private final Settling settling;
    private boolean released;
    private boolean sentSinceSave;

    public PipeFollower(ReadOptions options, Consumer<Event> sink, Findings findings) {
        ledger = new RunLedger(sink, options.instance(), undated::shiftNs, continuity);
        log = new TextLog(new LogContext(NAME, FILE_NAME, options, sink, findings).followedBy(held::add, continuity));
        text = new GrowingText(log, NAME, FILE_NAME, findings);
        settling = new Settling(log);
    }

    public synchronized void append(byte[] bytes, int count, long nowNs) throws IOException, InterruptedException {
        while (!released && held.size() >= MAX_HELD_EVENTS) {
            wait();
        }
        text.append(bytes, count);
        settling.grew(nowNs);
        send();
    }

    /** Begins to send. Runs go on from their marks in the state folder, if there is one and they overlap. */
    public synchronized void release(@Nullable Path stateFolder) throws IOException {
        if (stateFolder != null) {
            skipPublished(new MarkFile(stateFolder, NAME)
                    .load().getChains().stream()
                            .flatMap(chain -> chain.getRuns().stream())
                            .toList());
        }
        released = true;
        notifyAll();
        send();
    }

    public synchronized void tick(long nowNs) {
        settling.settleIfDue(nowNs);
        send();
    }

    /** Takes the end of the input, and returns whether it had a GC line. */
    public synchronized boolean end() throws IOException {
        text.end();
        log.finish();
        send();
        return log.hasGcLines();
    }

    /** Sends what the readers hold back, since no more will be read. */
    public synchronized void settle() {
        log.settle();
        send();
    }

    /** Saves the runs' marks. Call it only when all that was sent has been stored. */
    public synchronized void save(Path stateFolder) throws IOException {
        if (sentSinceSave) {
            long none = Position.NONE;
            ChainMark mark = new ChainMark(List.of(), ledger.marks(), none, none, none, none, null);
            new MarkFile(stateFolder, NAME).save(new LogMark(List.of(mark), List.of()));
            sentSinceSave = false;
        }
    }

    private void skipPublished(List<RunMark> saved) {
        Map<Integer, Integer> newerHashes = new HashMap<>();
        held.forEach(event -> newerHashes.put(RunLedger.hashWithTime(event), RunLedger.hash(event)));
        saved.forEach(
                run -> run.setLastEventHash(newerHashes.getOrDefault(run.getLastEventHash(), run.getLastEventHash())));
        Set<Integer> lastEvents = saved.stream().map(RunMark::getLastEventHash).collect(Collectors.toSet());
        Map<String, Long> publishedUpTo = new HashMap<>();
        Set<Integer> found = new HashSet<>();
        for (Event event : held) {
            // Only a time makes an event unlike those of every other process.
            boolean isGc = event.getStart() == null && event.getEnd() == null;
            if (isGc && event.getEndNs() != null && lastEvents.contains(RunLedger.hash(event))) {
                publishedUpTo.put(event.getRun(), event.getSequence());
                found.add(RunLedger.hash(event));
            }
        }
        Map<Boolean, List<Event>> published = held.stream()
                .collect(Collectors.partitioningBy(
                        event -> event.getSequence() <= publishedUpTo.getOrDefault(event.getRun(), -1L)));
        ledger.mute();
        requireNonNull(published.get(true)).forEach(ledger);
        ledger.unmute(
                saved.stream()
                        .filter(run -> found.contains(run.getLastEventHash()))
                        .toList(),
                true);
        held.clear();
        held.addAll(requireNonNull(published.get(false)));
    }

    private void send() {
        if (released && !held.isEmpty()) {
            undated.lookUpTo(Instant.now());
            held.forEach(undated::see);
            held.forEach(ledger);
            held.clear();
            sentSinceSave = true;
        }
    }
}
