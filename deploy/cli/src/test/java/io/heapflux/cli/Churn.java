package io.heapflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A program that makes a real JVM collect garbage, and prints how often the JVM says that it did. */
final class Churn {
    private Churn() {}

    /** Runs it with a GC log, and returns the JVM's own count of collections. */
    static long logTo(Path log, String collector) throws IOException, InterruptedException, URISyntaxException {
        Path classes = Path.of(
                Churn.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Process jvm = new ProcessBuilder(
                        Cli.JAVA,
                        "-Xmx64m",
                        "-Xmn8m",
                        "-XX:+Use" + collector + "GC",
                        "-Xlog:gc*:file=" + log + ":time,uptime,level,tags",
                        "-cp",
                        classes.toString(),
                        Churn.class.getName())
                .start();
        String count = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(jvm.waitFor()).isZero();
        return Long.parseLong(count.strip());
    }

    public static void main(String[] args) {
        byte[][] ring = new byte[5000][];
        for (int i = 0; i < 400_000; i++) {
            ring[i % 7 == 0 ? i % ring.length : 0] = new byte[1000];
        }
        // The heap is then empty enough that no collection follows the count.
        System.gc();
        long collections = 0;
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            collections += bean.getCollectionCount();
        }
        System.out.println(ring[0].length > 0 ? collections : -1);
    }
}
