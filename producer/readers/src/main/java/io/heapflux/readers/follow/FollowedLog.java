package io.heapflux.readers.follow;

import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.collector.ChainMark;
import io.heapflux.schemas.collector.LogMark;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunStart;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One log with its rotated parts. Events are saved together with how far the files were read, and only then
 * delivered, so after any crash they are sent again under the same numbers.
 */
final class FollowedLog implements Closeable {
    /** Polls further apart than this, as when Kafka is down, can miss whole parts. */
    private static final long WATCHED_NS = TimeUnit.SECONDS.toNanos(5);

    private final LogName name;
    private final Set<String> namedFiles = new HashSet<>();
    private final MarkFile markFile;
    private final Delivery delivery;
    private final byte[] buffer;
    private final LogContext context;
    private final NewParts newParts;
    /** Tells its runs from those of a namesake in another folder, if the user has given both one service. */
    private final @Nullable String instance;

    private final List<Chain> chains = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private List<ChainMark> toRestore;
    private boolean markHasEvents;
    private long polledNs;

    /** The title is the part of its path that tells it from the other logs. */
    FollowedLog(
            LogName name,
            String title,
            Path stateFolder,
            ReadOptions options,
            Delivery delivery,
            Findings findings,
            byte[] buffer)
            throws IOException, InterruptedException {
        this.name = name;
        this.markFile = new MarkFile(stateFolder, name.toString());
        this.delivery = delivery;
        this.buffer = buffer;
        this.context = new LogContext(name.toString(), title, options, this::add, findings);
        this.instance = options.service() == null || title.equals(name.stem()) ? null : title;
        this.newParts = new NewParts(findings);
        LogMark saved = markFile.load();
        toRestore = saved.getChains();
        markHasEvents = !saved.getUnconfirmed().isEmpty();
        delivery.deliver(saved.getUnconfirmed());
    }

    void include(String fileName) {
        namedFiles.add(fileName);
    }

    /** Takes one step, and returns whether the next need not wait. */
    boolean poll(Folders folders, long nowNs) throws IOException, InterruptedException {
        if (nowNs - polledNs > WATCHED_NS) {
            chains.forEach(chain -> chain.setUnwatched(true));
        }
        polledNs = nowNs;
        Listing listing = Listing.of(folders.filesOf(name), namedFiles);
        boolean more = readOn(listing, nowNs) || findParts(listing, nowNs) || beginNextPart(listing);
        if (!more) {
            for (Chain chain : List.copyOf(chains)) {
                chain.setUnwatched(false);
                chain.settleIfDue(nowNs);
                if (chain.isLongGone(nowNs)) {
                    chains.remove(chain);
                    chain.close();
                }
            }
        }
        commit();
        return more;
    }

    /** Sends what the readers hold back, since no more will be read. */
    void settle() throws IOException, InterruptedException {
        chains.forEach(Chain::settle);
        commit();
        // No later poll will take the delivered events out of the mark, and the next start would send them again.
        commit();
    }

    /** Deletes its mark and returns true if the log is gone. */
    boolean forgetIfGone(Folders folders) throws IOException {
        boolean gone = chains.isEmpty()
                && toRestore.isEmpty()
                && Listing.of(folders.filesOf(name), namedFiles).entries().isEmpty();
        if (gone) {
            markFile.delete();
        }
        return gone;
    }

    @Override
    public void close() throws IOException {
        for (Chain chain : chains) {
            chain.close();
        }
        newParts.close();
    }

    private void add(Event event) {
        RunStart start = event.getStart();
        if (start != null && start.getInstance() == null) {
            start.setInstance(instance);
        }
        events.add(event);
    }

    /** Only a log with a new or truncated file needs this. */
    private Listing listAgain() throws IOException {
        return Listing.of(Folders.filesNowOf(name), namedFiles);
    }

    private boolean readOn(Listing listing, long nowNs) throws IOException {
        boolean more = false;
        for (Chain chain : chains) {
            more |= chain.readOn(listing, nowNs);
        }
        return more;
    }

    /** Returns true if the files moved while they were looked at, or there is more to read first. */
    private boolean findParts(Listing listing, long nowNs) throws IOException {
        long truncated = chains.stream().filter(Chain::isTruncated).count();
        // The copy is made before the truncation, but perhaps after the listing.
        Listing before = truncated > 0 ? listAgain() : listing;
        List<Part> opened = newParts.openUnjudged(before, chains);
        if (opened.isEmpty() && truncated == 0 && toRestore.isEmpty()) {
            return false;
        }
        // A copy can be told from a new file only once its original has been read at least as far.
        if (!listAgain().hasSameNames(before)
                || readOn(before, nowNs)
                || chains.stream().filter(Chain::isTruncated).count() > truncated) {
            Part.closeAll(opened);
            return true;
        }
        List<Head> present = newParts.idleHeads(opened);
        for (Chain chain : chains) {
            chain.forgetPartsOtherThan(present);
            chain.moveToCopy(opened);
        }
        for (ChainMark mark : toRestore) {
            addChain().restore(mark, opened, nowNs);
        }
        boolean moved = truncated > 0 || !toRestore.isEmpty();
        toRestore = List.of();
        newParts.admit(opened, chains);
        return moved;
    }

    private boolean beginNextPart(Listing listing) throws IOException {
        Part next = newParts.takeOldest();
        if (next == null) {
            return false;
        }
        chains.stream()
                .filter(chain -> chain.isContinuedBy(next, listing))
                .max(Comparator.comparing(Chain::written))
                .orElseGet(this::addChain)
                .continueWith(next);
        return true;
    }

    private Chain addChain() {
        Chain chain = new Chain(context, buffer);
        chains.add(chain);
        return chain;
    }

    /** Saves and delivers the new events. Without any, it takes the delivered ones out of the mark. */
    private void commit() throws IOException, InterruptedException {
        if (events.isEmpty() && !markHasEvents) {
            return;
        }
        markFile.save(new LogMark(
                toRestore.isEmpty() ? chains.stream().map(Chain::mark).toList() : toRestore, events));
        markHasEvents = !events.isEmpty();
        delivery.deliver(List.copyOf(events));
        events.clear();
    }
}
