package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM that collects garbage when it is told to, and says how often it has. */
final class SteppedJvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader out;
    private long collections;

    SteppedJvm(String... options) throws IOException, URISyntaxException {
        List<String> command = new ArrayList<>(List.of(Cli.JAVA, "-Xms512m", "-Xmx512m", "-Xmn2m", "-Xlog:disable"));
        command.addAll(List.of(options));
        Path classes = Path.of(SteppedJvm.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        command.addAll(List.of("-cp", classes.toString(), Program.class.getName()));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        out = process.inputReader(UTF_8);
    }

    void step() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        collections = Long.parseLong(out.readLine());
    }

    /** Returns the JVM's own count of collections. */
    long exit() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor()).isZero();
        return collections;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    static final class Program {
        static volatile Object garbage;

        private Program() {}

        public static void main(String[] args) throws IOException {
            List<GarbageCollectorMXBean> beans = new ArrayList<>(ManagementFactory.getGarbageCollectorMXBeans());
            // These count the pauses inside cycles.
            beans.removeIf(
                    bean -> bean.getName().contains("Pauses") || bean.getName().contains("Concurrent"));
            while (System.in.read() >= 0) {
                for (int i = 1; i <= 15_000; i++) {
                    garbage = new byte[1000];
                    if (i % 3000 == 0) {
                        System.gc();
                    }
                }
                long count = 0;
                for (GarbageCollectorMXBean bean : beans) {
                    count += bean.getCollectionCount();
                }
                System.out.println(count);
            }
        }
    }
}
