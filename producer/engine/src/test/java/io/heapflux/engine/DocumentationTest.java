package io.heapflux.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentationTest {
    @Test
    void theProgramInTheManualCompilesAndPrintsWhatTheManualSays(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of("../../docs/engine.md"));
        Path source = Files.writeString(folder.resolve("Shop.java"), block(page, "java"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), source.toString())
                .redirectError(errors.toFile())
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        assertThat(output).isEqualToNormalizingNewlines(block(page, "text"));
    }

    private static String block(String page, String language) {
        int start = page.indexOf('\n', page.indexOf("```" + language)) + 1;
        return page.substring(start, page.indexOf("```", start));
    }
}
