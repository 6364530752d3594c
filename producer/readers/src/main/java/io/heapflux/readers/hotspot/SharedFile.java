package io.heapflux.readers.hotspot;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.text.Line;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells apart the JVMs that write to one file, by the {@code pid} and {@code hostname} decorators. A lone number may as
 * well be the {@code tid}, so a new one is taken for a thread of the latest JVM unless its line speaks against that.
 */
public final class SharedFile {
    private static final int MAX_IDS = 4096;
    private static final long START_SLACK_NS = 50_000_000;
    private static final long REORDERING_NS = 1_000_000_000;

    /** One thread of a JVM writes all of these. */
    private static final String[] VM_THREAD_LINES = {"Pause Young", "Pause Full", "Pause Mixed"};

    private record Id(@Nullable String host, long number) {}

    private static final class Jvm {
        final Id id;
        final String name;
        long headerId = NONE;
        long vmThreadId = NONE;
        long startNs = NONE;
        long uptimeNs = NONE;

        Jvm(Id id) {
            this.id = id;
            String number = id.number() == NONE ? "" : Long.toString(id.number());
            name = id.host() == null ? number : id.host() + (number.isEmpty() ? "" : ":" + number);
        }
    }

    private final Prefix prefix = new Prefix();
    private final Stamp stamp = new Stamp();
    private final Map<Id, Jvm> jvms = new HashMap<>();
    private @Nullable Jvm current;
    private boolean tagged;
    private boolean idsArePids;
    private boolean idsAreThreads;

    /** The decorators that name the JVM on the last line that was read, which most lines repeat. */
    private String lastIds = "";

    private int idsOffset;

    /** More lines with those decorators would tell nothing new. */
    private boolean isSettled;

    /** Returns whether a GC line has decorators that could tell JVMs apart. */
    public static boolean namesJvm(Line line) {
        SharedFile file = new SharedFile();
        return file.readStamp(line);
    }

    /** Returns a name for the line's JVM. A line without decorators goes with the one before. */
    public String jvmOf(Line line) {
        boolean repeats = isSettled && line.has(line.start() + idsOffset, lastIds);
        if (!idsAreThreads && !repeats && readStamp(line)) {
            read(line);
        }
        return current == null ? "" : current.name;
    }

    private boolean readStamp(Line line) {
        prefix.locate(line);
        boolean header = prefix.decorators() > 0 && Header.beginsRun(line, prefix.message());
        tagged |= prefix.isGcTagged();
        // Other tags would be taken for a host's name.
        if (tagged ? !prefix.isGcTagged() : !prefix.hasGcId() && !header) {
            return false;
        }
        stamp.read(line, prefix);
        return stamp.ids > 0 || (tagged && stamp.host(line) != null);
    }

    private void read(Line line) {
        Id id = new Id(stamp.host(line), stamp.firstId);
        boolean header = !prefix.hasGcId() && Header.beginsRun(line, prefix.message());
        boolean byVmThread = line.hasAny(prefix.message(), VM_THREAD_LINES);
        Jvm known = jvms.get(id);
        Jvm jvm = known == null ? current : known;
        idsArePids |= stamp.ids == 2 || (known != null && known.headerId == id.number() && prefix.hasGcId());
        if (jvm == null || (!jvm.id.equals(id) && (idsArePids || header || isAnother(jvm, id, byVmThread)))) {
            jvm = new Jvm(id);
        } else if (!jvm.id.equals(id) && jvm.headerId != NONE && byVmThread) {
            idsAreThreads = true;
        }
        if (jvms.size() == MAX_IDS) {
            jvms.clear();
        }
        jvms.put(id, jvm);
        current = jvm;
        jvm.headerId = header ? id.number() : jvm.headerId;
        jvm.vmThreadId = byVmThread ? id.number() : jvm.vmThreadId;
        jvm.uptimeNs = stamp.uptimeNs;
        jvm.startNs = startNs();
        isSettled = idsArePids || jvm.vmThreadId == id.number();
        lastIds = (id.host() == null ? "" : "[" + id.host() + "]") + (stamp.ids == 0 ? "" : "[" + id.number() + "]");
        idsOffset = Math.max(0, line.indexOf(lastIds, line.start()) - line.start());
    }

    private boolean isAnother(Jvm jvm, Id id, boolean byVmThread) {
        return (id.host() != null && !id.host().equals(jvm.id.host()))
                || (byVmThread && jvm.vmThreadId != NONE && jvm.vmThreadId != id.number())
                || (!jvms.containsKey(id) && (startsApartFrom(jvm) || fallsBackFrom(jvm)));
    }

    private boolean startsApartFrom(Jvm jvm) {
        return jvm.startNs != NONE && startNs() != NONE && Math.abs(startNs() - jvm.startNs) > START_SLACK_NS;
    }

    private boolean fallsBackFrom(Jvm jvm) {
        return jvm.uptimeNs != NONE && stamp.uptimeNs != NONE && stamp.uptimeNs < jvm.uptimeNs - REORDERING_NS;
    }

    private long startNs() {
        return stamp.wallNs == NONE || stamp.uptimeNs == NONE ? NONE : stamp.wallNs - stamp.uptimeNs;
    }
}
