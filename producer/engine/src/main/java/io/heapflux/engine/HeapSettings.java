package io.heapflux.engine;

import io.heapflux.engine.memory.Address;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What a heap is called and how large it may become. Start from {@link #of}.
 *
 * @param minSemispaceBytes the size at which a semispace starts: a power of two, from 256 KB
 * @param maxSemispaceBytes the size to which it may grow: a power of two, up to 64 MB
 * @param maxHeapBytes up to 3 GB. The old generation gets what two of the largest semispaces leave.
 * @param verify whether to check the whole heap after each collection, which is slow
 * @param markingExecutor runs each concurrent marking, by default on a daemon thread of its own
 */
public record HeapSettings(
        String service,
        @Nullable String instance,
        Map<String, String> labels,
        long minSemispaceBytes,
        long maxSemispaceBytes,
        long maxHeapBytes,
        HeapClock clock,
        boolean verify,
        Executor markingExecutor) {
    private static final long MB = 1 << 20;

    public HeapSettings {
        Objects.requireNonNull(service, "service");
        Objects.requireNonNull(clock, "clock");
        Objects.requireNonNull(markingExecutor, "markingExecutor");
        labels = Map.copyOf(labels);
        if (Long.bitCount(minSemispaceBytes) != 1
                || Long.bitCount(maxSemispaceBytes) != 1
                || minSemispaceBytes < Address.REGION_BYTES
                || minSemispaceBytes > maxSemispaceBytes
                || maxSemispaceBytes > 64 * MB) {
            throw new IllegalArgumentException("Semispace sizes must be powers of two from 256 KB to 64 MB, the smaller"
                    + " first, not " + minSemispaceBytes + " and " + maxSemispaceBytes);
        }
        if (maxHeapBytes < 2 * maxSemispaceBytes + Address.REGION_BYTES || maxHeapBytes > 3072 * MB) {
            throw new IllegalArgumentException("The heap must hold two semispaces of " + maxSemispaceBytes
                    + " bytes and 256 KB more, and be at most 3 GB, not " + maxHeapBytes + " bytes");
        }
    }

    /** A heap of up to 256 MB with semispaces of 2 to 16 MB, on the system's clock. */
    public static HeapSettings of(String service) {
        return new HeapSettings(
                service,
                null,
                Map.of(),
                2 * MB,
                16 * MB,
                256 * MB,
                HeapClock.system(),
                false,
                HeapSettings::startMarkingThread);
    }

    public HeapSettings withInstance(String instance, Map<String, String> labels) {
        return new HeapSettings(
                service,
                instance,
                labels,
                minSemispaceBytes,
                maxSemispaceBytes,
                maxHeapBytes,
                clock,
                verify,
                markingExecutor);
    }

    public HeapSettings withSizes(long minSemispaceBytes, long maxSemispaceBytes, long maxHeapBytes) {
        return new HeapSettings(
                service,
                instance,
                labels,
                minSemispaceBytes,
                maxSemispaceBytes,
                maxHeapBytes,
                clock,
                verify,
                markingExecutor);
    }

    public HeapSettings withClock(HeapClock clock) {
        return new HeapSettings(
                service,
                instance,
                labels,
                minSemispaceBytes,
                maxSemispaceBytes,
                maxHeapBytes,
                clock,
                verify,
                markingExecutor);
    }

    public HeapSettings withVerify(boolean verify) {
        return new HeapSettings(
                service,
                instance,
                labels,
                minSemispaceBytes,
                maxSemispaceBytes,
                maxHeapBytes,
                clock,
                verify,
                markingExecutor);
    }

    public HeapSettings withMarkingExecutor(Executor markingExecutor) {
        return new HeapSettings(
                service,
                instance,
                labels,
                minSemispaceBytes,
                maxSemispaceBytes,
                maxHeapBytes,
                clock,
                verify,
                markingExecutor);
    }

    private static void startMarkingThread(Runnable marking) {
        Thread thread = new Thread(marking, "heapflux-marker");
        thread.setDaemon(true);
        thread.start();
    }

    long oldCapacityBytes() {
        return maxHeapBytes - 2 * maxSemispaceBytes;
    }
}
