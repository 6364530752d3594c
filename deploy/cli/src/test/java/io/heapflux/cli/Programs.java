package io.heapflux.cli;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's programs that some tests drive. */
public final class Programs {
    /** Set by {@code .ci/run}, where a test that is skipped would go unnoticed. */
    private static final String REQUIRED = "HEAPFLUX_REQUIRE_PROGRAMS";

    private Programs() {}

    /** Returns the first of these names that is on the PATH. With none, the test is skipped or, in CI, fails. */
    public static Path require(String... names) {
        for (String name : names) {
            for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
                Path program = Path.of(folder, name);
                if (program.isAbsolute() && Files.isRegularFile(program) && Files.isExecutable(program)) {
                    return program;
                }
            }
        }
        String reason = "needs " + String.join(" or ", names) + " on the PATH";
        if (System.getenv(REQUIRED) != null) {
            return fail("This test " + reason + ", and " + REQUIRED + " is set");
        }
        // Maven counts skipped tests, but does not say why.
        System.err.println("Skipping a test that " + reason + ".");
        return abort(reason);
    }
}
