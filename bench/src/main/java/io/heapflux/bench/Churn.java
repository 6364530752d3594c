package io.heapflux.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;

/** A JVM that allocates in a small heap until what it writes about that is long enough. */
public final class Churn {
    private Churn() {}

    /** Returns a real log. The collector is as in {@code -XX:+UseG1GC}, and the tags are as in {@code -Xlog:gc*}. */
    static Path log(String name, String collector, String tags, long bytes) throws IOException, InterruptedException {
        return InputFiles.cached(
                name + "-" + bytes + ".log",
                log -> run(collector, log, bytes, "-Xlog:" + tags + ":file=" + log + "::filecount=0"));
    }

    static void run(String collector, Path watched, long bytes, String... options)
            throws IOException, InterruptedException {
        List<Object> args = new ArrayList<>(List.of("-XX:+Use" + collector + "GC", "-Xmx96m", "-Xmn2m"));
        args.addAll(List.of(options));
        args.addAll(List.of("-cp", Commands.CLASSPATH, Churn.class.getName(), watched, bytes));
        Commands.output(Commands.java(args.toArray()));
    }

    public static void main(String[] args) throws IOException {
        Path log = Path.of(args[0]);
        long bytes = Long.parseLong(args[1]);
        Random random = new Random(1);
        byte[][] shortLived = new byte[64][];
        byte[][] longLived = new byte[30_000][];
        while (PathUtils.sizeOf(log) < bytes) {
            for (int i = 0; i < 5000; i++) {
                byte[][] holder = random.nextInt(50) == 0 ? longLived : shortLived;
                holder[random.nextInt(holder.length)] = new byte[random.nextInt(2000)];
            }
        }
    }
}
