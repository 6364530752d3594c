package io.heapflux.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Makes a real G1 log of a given size, by running a small heap until its log is that long. */
public final class G1Log {
    private G1Log() {}

    public static Path ofSize(long bytes) throws IOException, InterruptedException {
        return Churn.log("g1", "G1", "gc*", bytes);
    }

    /** The same as a recording with the JDK's stock settings. Its chunks are joined into one file. */
    static Path recordingOfSize(long bytes) throws IOException, InterruptedException {
        return InputFiles.cached("g1-" + bytes + ".jfr", file -> {
            Path chunks = Files.createTempDirectory("heapflux-bench-");
            try {
                Churn.run(
                        "G1",
                        chunks,
                        bytes,
                        "-XX:StartFlightRecording:maxsize=0,dumponexit=true,filename=" + file,
                        "-XX:FlightRecorderOptions:repository=" + chunks);
            } finally {
                PathUtils.deleteDirectory(chunks);
            }
        });
    }
}
