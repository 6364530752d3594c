package io.heapflux.readers.jfr;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A JVM's own count of its GC pauses, from the file that {@code jstat} reads. Held open, it outlasts the JVM. */
final class PerfCounters implements Closeable {
    private static final int MAGIC = 0xcafec0c0;
    private static final long MARGIN_MS = 20;
    private static final int MAX_BYTES = 2 << 20;
    private static final int BYTE_ORDER = 4;
    private static final int FIRST_ENTRY = 24;
    private static final int ENTRIES = 28;
    private static final int ENTRY_NAME = 4;
    private static final int ENTRY_DATA = 16;

    private final FileChannel file;
    private final List<Integer> counters = new ArrayList<>();
    private final ByteOrder order;

    /** Shenandoah counts its concurrent steps too. */
    private boolean countsPauses = true;

    private PerfCounters(FileChannel file) throws IOException {
        this.file = file;
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(file.size(), MAX_BYTES));
        IOUtils.readFully(file, bytes);
        if (bytes.getInt(0) != MAGIC) {
            throw new IOException("not a file of counters");
        }
        order = bytes.get(BYTE_ORDER) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int entry = bytes.order(order).getInt(FIRST_ENTRY);
        for (int left = bytes.getInt(ENTRIES); left > 0 && bytes.getInt(entry) > 0; left--) {
            String name = textAt(bytes, entry + bytes.getInt(entry + ENTRY_NAME));
            int data = entry + bytes.getInt(entry + ENTRY_DATA);
            if (name.matches("sun\\.gc\\.collector\\.\\d\\.invocations")) {
                counters.add(data);
            } else if (name.matches("sun\\.gc\\.collector\\.\\d\\.name")) {
                countsPauses &= textAt(bytes, data).endsWith(" pauses");
            }
            entry += bytes.getInt(entry);
        }
    }

    /** Returns null if the JVM shares no counters, as with {@code -XX:+PerfDisableSharedMem}. */
    static @Nullable PerfCounters open(JvmProcess jvm) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(jvm.tmp(), "hsperfdata_*")) {
            for (Path folder : folders) {
                Path path = folder.resolve(jvm.ownPid());
                if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(path)) {
                    return read(FileChannel.open(path));
                }
            }
            return null;
        } catch (IOException unreadable) {
            return null;
        }
    }

    private static @Nullable PerfCounters read(FileChannel file) throws IOException {
        try {
            return new PerfCounters(file);
        } catch (IOException | IndexOutOfBoundsException damaged) {
            file.close();
            return null;
        }
    }

    /** Begins a tally at a moment that no pause is near, so that each is clearly before or after it. */
    LastPauses beginTally() throws IOException, InterruptedException {
        for (long marginMs = MARGIN_MS; ; marginMs = marginMs * 3 / 4) {
            long before = count();
            Thread.sleep(marginMs);
            long nowNs = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
            Thread.sleep(marginMs);
            if (count() == before) {
                return new LastPauses(countsPauses, before, nowNs);
            }
        }
    }

    long count() throws IOException {
        long sum = 0;
        for (int position : counters) {
            ByteBuffer value = ByteBuffer.allocate(Long.BYTES).order(order);
            file.read(value, position);
            sum += value.getLong(0);
        }
        return sum;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static String textAt(ByteBuffer bytes, int from) {
        int end = from;
        while (bytes.get(end) != 0) {
            end++;
        }
        return US_ASCII.decode(bytes.slice(from, end - from)).toString();
    }
}
