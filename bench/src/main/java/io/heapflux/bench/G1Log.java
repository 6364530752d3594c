package io.heapflux.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Makes a real G1 log of a given size, by running a small heap until its log is that long. */
public final class G1Log {
    private static final Path FOLDER = Path.of("bench", "target", "inputs");

    private G1Log() {}

    public static Path ofSize(long bytes) throws IOException, InterruptedException {
        Path log = Files.createDirectories(FOLDER).resolve("g1-" + bytes + ".log");
        if (!Files.exists(log)) {
            System.err.println("writing " + log + "...");
            Path growing = FOLDER.resolve("growing.log");
            Files.deleteIfExists(growing);
            Commands.output(Commands.java(
                    "-XX:+UseG1GC",
                    "-Xmx96m",
                    "-Xmn2m",
                    "-Xlog:gc*:file=" + growing + "::filecount=0",
                    "-cp",
                    Commands.CLASSPATH,
                    G1Log.class.getName(),
                    growing,
                    bytes));
            Files.move(growing, log);
        }
        return log;
    }

    public static void main(String[] args) throws IOException {
        Path log = Path.of(args[0]);
        long bytes = Long.parseLong(args[1]);
        Random random = new Random(1);
        byte[][] shortLived = new byte[64][];
        byte[][] longLived = new byte[30_000][];
        while (Files.size(log) < bytes) {
            for (int i = 0; i < 5000; i++) {
                byte[][] holder = random.nextInt(50) == 0 ? longLived : shortLived;
                holder[random.nextInt(holder.length)] = new byte[random.nextInt(2000)];
            }
        }
    }
}
