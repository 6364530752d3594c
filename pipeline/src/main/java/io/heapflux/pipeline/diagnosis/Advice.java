package io.heapflux.pipeline.diagnosis;

import static java.util.Objects.requireNonNull;

import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.schemas.Runtimes;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** What to try: a sentence for every runtime, and then one for the run's collector or, failing that, its runtime. */
final class Advice {
    private static final String ANY = "";
    private static final Map<Rule, Map<String, String>> TEXTS = new EnumMap<>(Rule.class);

    static {
        put(
                Rule.LONG_GC,
                "See which phase took the time.",
                Map.ofEntries(
                        Map.entry(
                                "G1",
                                "For young pauses, lower -XX:MaxGCPauseMillis and leave the young size unset. For full ones, raise -Xmx or lower -XX:InitiatingHeapOccupancyPercent."),
                        Map.entry(
                                "Parallel",
                                "Pauses of Parallel grow with the live data. Give it more cores, or move to G1 or ZGC."),
                        Map.entry(
                                "Serial",
                                "Serial collects on one thread, and a JVM picks it below 2 cores or 2 GB. Try -XX:+UseG1GC with more cores."),
                        Map.entry(
                                "CMS",
                                "For a long remark, try -XX:+CMSScavengeBeforeRemark. For full collections, lower -XX:CMSInitiatingOccupancyFraction."),
                        Map.entry(
                                "ZGC",
                                "Pauses of ZGC should be far shorter, so check for throttling, swapping and very many threads."),
                        Map.entry(
                                Runtimes.OPENJ9,
                                "Try -Xgc:concurrentScavenge for long scavenges, and -Xgcpolicy:balanced for long globals."),
                        Map.entry(
                                Runtimes.GRAALVM,
                                "A native image collects on one thread, so pauses grow with the live data. Keep less, or build with --gc=G1 on Oracle GraalVM."),
                        Map.entry(
                                Runtimes.V8,
                                "Pauses grow with the live objects, so keep fewer, or spread them over workers."),
                        Map.entry(Runtimes.ART, "Allocate less on the main thread; the Memory Profiler shows where."),
                        Map.entry(
                                Runtimes.ARK,
                                "Allocate less while the app is sensitive, and move bulk work to a TaskPool."),
                        Map.entry(
                                Runtimes.ENGINE,
                                "Use startMarking in place of collect, and keep fewer small objects alive.")));
        put(
                Rule.GC_OVERHEAD,
                "Give the heap more room, or allocate less.",
                Map.of(
                        "G1",
                        "Raise -Xmx, or allow longer and so fewer pauses with -XX:MaxGCPauseMillis.",
                        Runtimes.HOTSPOT,
                        "Raise -Xmx if full collections take the time, and -Xmn if young ones do.",
                        Runtimes.OPENJ9,
                        "Raise -Xmx if globals take the time, and -Xmn if scavenges do.",
                        Runtimes.GRAALVM,
                        "Raise -Xmx if full collections take the time, and -Xmn if incremental ones do.",
                        Runtimes.V8,
                        "Raise --max-old-space-size for Mark-Compacts, and --max-semi-space-size for scavenges.",
                        Runtimes.ENGINE,
                        "Raise the heap and semispace sizes in HeapSettings."));
        put(
                Rule.GC_STORM,
                "Look for what began then, such as a batch job, retries or a release.",
                Map.of(
                        Runtimes.HOTSPOT,
                        "JFR's allocation samples show the code that allocates.",
                        "G1",
                        "JFR's allocation samples show the code. If the cause is humongous allocation, raise -XX:G1HeapRegionSize.",
                        Runtimes.OPENJ9,
                        "If the load is here to stay, raise -Xmn.",
                        Runtimes.GRAALVM,
                        "If the load is here to stay, raise -Xmn.",
                        Runtimes.V8,
                        "--heap-prof shows the code that allocates.",
                        Runtimes.ART,
                        "The Memory Profiler's allocation recording shows the code.",
                        Runtimes.ARK,
                        "DevEco's Allocation profiler shows the code.",
                        Runtimes.ENGINE,
                        "If the load is here to stay, allow larger semispaces in HeapSettings."));
        put(
                Rule.HEAP_EXHAUSTION,
                "It is about to run out of memory. Take a heap dump before you restart it.",
                Map.of(
                        Runtimes.HOTSPOT,
                        "On this runtime jcmd PID GC.heap_dump FILE writes one, and a larger -Xmx buys time.",
                        Runtimes.OPENJ9,
                        "On this runtime jcmd PID Dump.heap writes one, and a larger -Xmx buys time.",
                        Runtimes.GRAALVM,
                        "An image built with --enable-monitoring=heapdump writes one on SIGUSR1, and a larger -Xmx buys time.",
                        Runtimes.V8,
                        "On this runtime v8.writeHeapSnapshot() writes one, and a larger --max-old-space-size buys time.",
                        Runtimes.ART,
                        "On this runtime adb shell am dumpheap writes one, and android:largeHeap buys time.",
                        Runtimes.ARK,
                        "On this runtime DevEco's Snapshot profiler takes one.",
                        Runtimes.ENGINE,
                        "Release roots, or raise the maximum in HeapSettings."));
        put(
                Rule.LEAK,
                "Find what keeps growing, such as a cache without a limit or listeners that are never removed.",
                Map.of(
                        Runtimes.HOTSPOT,
                        "Compare two runs of jcmd PID GC.class_histogram, or take a heap dump with jcmd PID GC.heap_dump FILE.",
                        Runtimes.OPENJ9,
                        "Compare two heap dumps from jcmd PID Dump.heap.",
                        Runtimes.GRAALVM,
                        "Build with --enable-monitoring=heapdump, and compare two dumps taken with SIGUSR1.",
                        Runtimes.V8,
                        "Compare two snapshots from v8.writeHeapSnapshot().",
                        Runtimes.ART,
                        "Compare two dumps from adb shell am dumpheap.",
                        Runtimes.ARK,
                        "Compare two snapshots in DevEco's profiler.",
                        Runtimes.ENGINE,
                        "Look for roots and scopes that are never closed."));
        put(
                Rule.PREMATURE_PROMOTION,
                "Let objects die young: hold them for less time, or enlarge the young generation.",
                Map.of(
                        "G1",
                        "Raise -XX:MaxGCPauseMillis or -XX:G1NewSizePercent.",
                        "ZGC",
                        "ZGC sizes it itself, so raise -Xmx.",
                        Runtimes.HOTSPOT,
                        "Raise -Xmn, and lower -XX:SurvivorRatio for larger survivor spaces.",
                        Runtimes.OPENJ9,
                        "Raise -Xmn.",
                        Runtimes.GRAALVM,
                        "Raise -Xmn.",
                        Runtimes.V8,
                        "Raise --max-semi-space-size.",
                        Runtimes.ENGINE,
                        "Allow larger semispaces in HeapSettings."));
        put(
                Rule.FRAGMENTATION,
                "Free memory is in pieces too small to use.",
                Map.of(
                        "G1",
                        "Raise -XX:G1HeapRegionSize so that fewer objects are humongous, or split the largest arrays.",
                        "CMS",
                        "CMS compacts only in a full collection. Lower -XX:CMSInitiatingOccupancyFraction, or move to G1.",
                        Runtimes.ENGINE,
                        "Ask for a compacting collection at a quiet time, or copy the few survivors of a bulk load.",
                        Runtimes.ART,
                        "ART compacts when the app goes to the background; reuse buffers of one size until then."));
        put(
                Rule.ALLOCATION_STALLS,
                "Give the collector more headroom, or allocate less.",
                Map.of(
                        "ZGC",
                        "Raise -Xmx or -XX:ConcGCThreads, or start cycles sooner with -XX:SoftMaxHeapSize. On JDK 21, add -XX:+ZGenerational.",
                        Runtimes.HOTSPOT,
                        "Raise -Xmx or -XX:ConcGCThreads.",
                        Runtimes.ART,
                        "Avoid large allocations, such as bitmaps, on the main thread.",
                        Runtimes.ENGINE,
                        "Raise the maximum in HeapSettings, or call startMarking sooner."));
        put(
                Rule.EVACUATION_FAILURE,
                "Leave the collector more free memory.",
                Map.of(
                        "G1",
                        "Raise -Xmx or -XX:G1ReservePercent, or start marking sooner with -XX:InitiatingHeapOccupancyPercent.",
                        "CMS",
                        "Raise -Xmx, or lower -XX:CMSInitiatingOccupancyFraction with -XX:+UseCMSInitiatingOccupancyOnly.",
                        "Shenandoah",
                        "Raise -Xmx or -XX:ConcGCThreads, so that cycles end in time.",
                        Runtimes.HOTSPOT,
                        "Raise -Xmx, or shrink -Xmn in favour of the old generation.",
                        Runtimes.OPENJ9,
                        "Raise -Xmx, or the tenure space with -Xmo.",
                        Runtimes.ENGINE,
                        "Raise the maximum in HeapSettings."));
        put(
                Rule.EXPLICIT_GC,
                "Find who asks for it, and whether it is needed.",
                Map.of(
                        Runtimes.HOTSPOT,
                        "Usual callers are System.gc(), RMI, direct buffers and jcmd. -XX:+DisableExplicitGC ignores System.gc(), which direct buffers rely on.",
                        "G1",
                        "-XX:+ExplicitGCInvokesConcurrent makes System.gc() concurrent.",
                        "CMS",
                        "-XX:+ExplicitGCInvokesConcurrent makes System.gc() concurrent.",
                        Runtimes.OPENJ9,
                        "-Xdisableexplicitgc ignores System.gc().",
                        Runtimes.GRAALVM,
                        "Remove calls of System.gc() and Runtime.gc().",
                        Runtimes.V8,
                        "Remove the calls of gc(), or start without --expose-gc.",
                        Runtimes.ART,
                        "Remove calls of System.gc() and Runtime.gc().",
                        Runtimes.ENGINE,
                        "startMarking collects without the long pause of collect."));
        put(
                Rule.CPU_STARVED,
                "Look at the host, not the heap: a container's CPU throttling, swapping, busy neighbours or a slow disk under the log.",
                Map.of(
                        Runtimes.HOTSPOT,
                        "Keep -XX:ParallelGCThreads within the CPU limit, and from JDK 17 add -Xlog:async."));
        put(
                Rule.SILENT,
                "Check whether the process was killed, as for lack of memory, is stuck in a pause, or cannot reach Kafka.",
                Map.of(Runtimes.HOTSPOT, "Check also that heapflux collect still runs."));
        put(
                Rule.OUTLIER,
                "Compare this instance's traffic, release, flags and host with the others', and take it out of rotation if it stays so.",
                Map.of());
    }

    private Advice() {}

    private static void put(Rule rule, String general, Map<String, String> particular) {
        Map<String, String> texts = new HashMap<>(Map.of(ANY, general));
        particular.forEach((key, text) -> texts.put(key, general + " " + text));
        TEXTS.put(rule, texts);
    }

    static String of(Rule rule, RunIdentity run) {
        Map<String, String> texts = requireNonNull(TEXTS.get(rule));
        String forCollector = run.runtime().equals(Runtimes.HOTSPOT) ? texts.get(run.collector()) : null;
        return forCollector != null ? forCollector : texts.getOrDefault(run.runtime(), requireNonNull(texts.get(ANY)));
    }
}
