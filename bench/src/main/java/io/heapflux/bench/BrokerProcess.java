package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** {@code heapflux broker} as a process of its own, on the same cores as what is measured. */
public record BrokerProcess(Process process, Path folder, String bootstrap) implements AutoCloseable {
    public static BrokerProcess start() throws IOException {
        Path folder = Files.createTempDirectory("heapflux-bench-");
        Process process = Commands.heapflux("", "broker", "--port", 0, "--data-dir", folder)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        String bootstrap = process.inputReader(UTF_8).readLine();
        if (bootstrap == null) {
            throw new IOException("the broker did not start");
        }
        return new BrokerProcess(process, folder, bootstrap);
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        PathUtils.deleteDirectory(folder);
    }
}
