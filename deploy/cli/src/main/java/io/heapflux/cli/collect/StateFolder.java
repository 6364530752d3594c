package io.heapflux.cli.collect;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.readers.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/** Where a collector remembers how far it has come. Each topic, service and instance has a folder of its own in it. */
public record StateFolder(Path root) {
    /** Returns the place that the XDG base directory specification gives for state. */
    public static StateFolder ofUser() {
        String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return new StateFolder(
                Path.of(requireNonNullElse(System.getenv("XDG_STATE_HOME"), home + "/.local/state"), "heapflux"));
    }

    Path create(String topicId, ReadOptions options) throws IOException {
        String name = topicId + "\n" + options.service() + "\n" + options.instance();
        Path folder = root.resolve(DigestUtils.sha256Hex(name).substring(0, 16));
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw new IOException("cannot keep state in " + root + ". Give a writable folder with --state-dir", e);
        }
    }
}
