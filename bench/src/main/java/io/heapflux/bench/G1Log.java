package io.heapflux.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;

/** Makes a real G1 log of a given size, by running a small heap until its log is that long. */
public final class G1Log {
    private G1Log() {}

    public static Path ofSize(long bytes) throws IOException, InterruptedException {
        return InputFiles.cached(
                "g1-" + bytes + ".log", log -> churn("-Xlog:gc*:file=" + log + "::filecount=0", log, bytes));
    }

    /** The same as a recording with the JDK's stock settings. Its chunks are joined into one file. */
    static Path recordingOfSize(long bytes) throws IOException, InterruptedException {
        return InputFiles.cached("g1-" + bytes + ".jfr", file -> {
            Path chunks = Files.createTempDirectory("heapflux-bench-");
            try {
                churn(
                        "-XX:StartFlightRecording:maxsize=0,dumponexit=true,filename=" + file,
                        chunks,
                        bytes,
                        "-XX:FlightRecorderOptions:repository=" + chunks);
            } finally {
                PathUtils.deleteDirectory(chunks);
            }
        });
    }

    private static void churn(String option, Path watched, long bytes, String... more)
            throws IOException, InterruptedException {
        List<Object> args = new ArrayList<>(List.of("-XX:+UseG1GC", "-Xmx96m", "-Xmn2m", option));
        args.addAll(List.of(more));
        args.addAll(List.of("-cp", Commands.CLASSPATH, G1Log.class.getName(), watched, bytes));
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
