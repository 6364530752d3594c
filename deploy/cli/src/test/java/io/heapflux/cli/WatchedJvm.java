package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM that collects garbage when it is told to, and answers with its own count of collections. */
final class WatchedJvm implements AutoCloseable {
    static final String SECRET = "hunter2-secret";

    private static volatile Object garbage;

    private final Process process;
    private final BufferedReader answers;

    /** The heap is large enough that no collection comes before the first order. */
    WatchedJvm(Path folder, String... flags) throws IOException, URISyntaxException {
        Path classes = Path.of(WatchedJvm.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> command = new ArrayList<>(
                List.of(Cli.JAVA, "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder, "-Dpassword=" + SECRET));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", classes.toString(), WatchedJvm.class.getName(), SECRET));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("PASSWORD", SECRET);
        process = builder.start();
        answers = process.inputReader(UTF_8);
        order("count");
    }

    long pid() {
        return process.pid();
    }

    /** Takes {@code churn}, the lighter {@code stir}, {@code exhaust} or {@code count}, and returns the collections so far. */
    long order(String order) throws IOException {
        process.getOutputStream().write((order + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        return Long.parseLong(answers.readLine());
    }

    void exit() throws IOException {
        process.getOutputStream().close();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            if (order.equals("churn")) {
                churn(100_000);
            } else if (order.equals("stir")) {
                churn(4000);
            } else if (order.equals("exhaust")) {
                exhaust();
            }
            long collections = 0;
            for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
                boolean countsPauses = bean.getName().matches(".* Pauses|G1 Concurrent GC");
                collections += countsPauses ? 0 : bean.getCollectionCount();
            }
            System.out.println(collections);
        }
    }

    private static void churn(int objectsPerRound) {
        for (int round = 0; round < 4; round++) {
            for (int i = 0; i < objectsPerRound; i++) {
                garbage = new byte[1000];
            }
            System.gc();
        }
    }

    /** Keeps the heap full over more than one of JFR's flushes. */
    private static void exhaust() throws InterruptedException {
        Thread.sleep(1);
        for (int size = 1 << 20; size > 0; size /= 16) {
            try {
                while (true) {
                    Object[] link = new Object[size];
                    link[0] = garbage;
                    garbage = link;
                }
            } catch (OutOfMemoryError expected) {
                Thread.sleep(300);
            }
        }
        Thread.sleep(1200);
        garbage = null;
        System.gc();
    }
}
