package io.heapflux.readers.follow;

import io.heapflux.readers.ReadOptions;
import io.heapflux.readers.follow.Glob.Match;
import io.heapflux.readers.source.PathNames;
import io.heapflux.readers.text.Findings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the logs that match some patterns, on the thread that polls it. Times are those of {@link System#nanoTime}. */
public final class FileFollower implements Closeable {
    private static final long SEARCH_EVERY_NS = TimeUnit.SECONDS.toNanos(1);
    private static final int STEP_BYTES = 256 * 1024;

    private final List<Glob> globs;
    private final ReadOptions options;
    private final Findings findings;
    private final Map<LogName, FollowedLog> logs = new LinkedHashMap<>();
    private final byte[] buffer = new byte[STEP_BYTES];
    private final Path stateFolder;
    private final Delivery delivery;
    private @Nullable Long searchedNs;

    /** The state folder must exist, and belong to one destination. */
    public FileFollower(
            List<String> patterns, ReadOptions options, Path stateFolder, Delivery delivery, Findings findings) {
        this.globs = patterns.stream().map(Glob::new).toList();
        this.options = options;
        this.stateFolder = stateFolder;
        this.delivery = delivery;
        this.findings = findings;
    }

    /** Reads and delivers a little of each log. Returns whether there is more to do at once. */
    public boolean poll(long nowNs) throws IOException, InterruptedException {
        if (searchedNs == null || nowNs - searchedNs >= SEARCH_EVERY_NS) {
            search();
            searchedNs = nowNs;
        }
        Folders folders = new Folders();
        boolean more = false;
        for (FollowedLog log : logs.values()) {
            more |= log.poll(folders, nowNs);
        }
        return more;
    }

    /** Delivers what the readers hold back. Call it last. */
    public void settle() throws IOException, InterruptedException {
        for (FollowedLog log : logs.values()) {
            log.settle();
        }
    }

    @Override
    public void close() throws IOException {
        for (FollowedLog log : logs.values()) {
            log.close();
        }
    }

    private Map<List<String>, String> titlesOf(List<Match> files) {
        return PathNames.of(
                Stream.concat(files.stream().map(Match::path), globs.stream().map(Glob::pathOfAnyLog))
                        .toList());
    }

    private void search() throws IOException, InterruptedException {
        Set<LogName> matched = new HashSet<>();
        List<Match> files = new ArrayList<>();
        for (Glob glob : globs) {
            if (!files.addAll(glob.matches(findings)) && searchedNs == null) {
                findings.note("Nothing matches " + glob + " yet.");
            }
        }
        Map<List<String>, String> titles = null;
        for (Match file : files) {
            LogName name = LogName.of(file.real());
            FollowedLog log = logs.get(name);
            if (log == null) {
                titles = titles == null ? titlesOf(files) : titles;
                String title = titles.getOrDefault(file.path(), name.stem());
                log = new FollowedLog(name, title, stateFolder, options, delivery, findings, buffer);
                logs.put(name, log);
            }
            log.include(String.valueOf(file.real().getFileName()));
            matched.add(name);
        }
        Folders folders = new Folders();
        for (Map.Entry<LogName, FollowedLog> log : List.copyOf(logs.entrySet())) {
            if (!matched.contains(log.getKey()) && log.getValue().forgetIfGone(folders)) {
                log.getValue().close();
                logs.remove(log.getKey());
            }
        }
    }
}
