package io.heapflux.readers.text;

import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Derives a run's id from its GC lines up to the first event. Headers alone are too alike, and later lines would give
 * a longer copy another id.
 */
public final class RunId {
    /** Bounds the memory for a file of very many runs. */
    private static final int MAX_REMEMBERED = 10_000;

    private final Map<String, Integer> earlierInLog;
    private long high;
    private long low;
    private boolean sealed;

    /** The map counts the hashes of one log's runs, which stay apart even if they begin alike. */
    public RunId(Map<String, Integer> earlierInLog) {
        this.earlierInLog = earlierInLog;
    }

    /** Adds a line from this index on, unless the id is sealed. */
    public void add(Line line, int from) {
        if (!sealed) {
            long[] hash = MurmurHash3.hash128x64(line.bytes, from, line.end - from, (int) (low ^ high));
            high = high * 31 + hash[0];
            low = low * 31 + hash[1];
        }
    }

    public void seal() {
        sealed = true;
    }

    /** Seals the id and returns it. Call it once. */
    public String claim() {
        seal();
        if (earlierInLog.size() == MAX_REMEMBERED) {
            earlierInLog.clear();
        }
        String hash = HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits((int) low);
        int repeat = earlierInLog.getOrDefault(hash, 0) + 1;
        earlierInLog.put(hash, repeat);
        return repeat == 1 ? hash : hash + "-" + repeat;
    }
}
