package io.heapflux.bench.rig;

import static java.util.Objects.requireNonNull;

import io.heapflux.bench.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.config.AbstractKafkaConfig;

/** A Kafka cluster on loopback. Each broker is a process and a controller, and holds a copy of every partition. */
public final class Brokers {
    private static final String HOST = "127.0.0.1:";

    /** The embedded broker shortens these waits. A figure that rested on that would not hold on a real cluster. */
    private static final List<String> AT_KAFKAS_DEFAULT = List.of(
            "transaction.abort.timed.out.transaction.cleanup.interval.ms",
            "group.initial.rebalance.delay.ms",
            "broker.heartbeat.interval.ms",
            "socket.send.buffer.bytes",
            "socket.receive.buffer.bytes");

    /** The listener behind the proxy advertises the proxy's port, so a client that begins there stays there. */
    private record Node(int id, int port, int controllerPort, int proxyPort, int behindProxyPort) {}

    private final Sandbox sandbox;
    private final List<String> javaOptions;
    private final Map<String, String> settings = new HashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Integer, Process> processes = new ConcurrentHashMap<>();

    /** Returns once every broker serves. */
    public static Brokers start(Sandbox sandbox, int size, List<String> javaOptions) throws Exception {
        Brokers brokers = new Brokers(sandbox, size, javaOptions);
        brokers.startAll();
        return brokers;
    }

    private Brokers(Sandbox sandbox, int size, List<String> javaOptions) throws IOException {
        this.sandbox = sandbox;
        this.javaOptions = javaOptions;
        for (int id = 1; id <= size; id++) {
            nodes.add(new Node(id, sandbox.freePort(), sandbox.freePort(), sandbox.freePort(), sandbox.freePort()));
        }
        Map<String, Object> defaults = AbstractKafkaConfig.CONFIG_DEF.defaultValues();
        AT_KAFKAS_DEFAULT.forEach(
                name -> settings.put(name, requireNonNull(defaults.get(name)).toString()));
        settings.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,PROXIED:PLAINTEXT,CONTROLLER:PLAINTEXT");
        String copies = Integer.toString(size);
        String majority = Integer.toString(size / 2 + 1);
        settings.put("cluster.id", Uuid.randomUuid().toString());
        settings.put("controller.quorum.voters", list(node -> node.id() + "@" + HOST + node.controllerPort()));
        settings.put("default.replication.factor", copies);
        settings.put("offsets.topic.replication.factor", copies);
        settings.put("transaction.state.log.replication.factor", copies);
        settings.put("min.insync.replicas", majority);
        settings.put("transaction.state.log.min.isr", majority);
        // Every broker is then the coordinator of something.
        settings.put("offsets.topic.num.partitions", copies);
        settings.put("transaction.state.log.num.partitions", copies);
        settings.put("controlled.shutdown.enable", Boolean.toString(size > 1));
    }

    public int size() {
        return nodes.size();
    }

    public String bootstrap() {
        return list(node -> HOST + node.port());
    }

    /** Puts a proxy before each broker, and returns where the clients begin that are to go through them. */
    public String startProxies(Holds holds) throws IOException {
        for (Node node : nodes) {
            sandbox.closeAtEnd(new KafkaProxy(node.proxyPort(), node.behindProxyPort(), holds));
        }
        return list(node -> HOST + node.proxyPort());
    }

    private String list(Function<Node, String> entry) {
        return nodes.stream().map(entry).collect(Collectors.joining(","));
    }

    /** Lets the broker hand over what it leads, as SIGTERM does. */
    public void stop(int node) throws Exception {
        // Process.destroy would also close the pipe that keeps the broker alive.
        process(node).toHandle().destroy();
        Wait.until("a broker to stop", () -> !process(node).isAlive());
    }

    public void kill(int node) throws InterruptedException {
        process(node).destroyForcibly().waitFor();
    }

    public void startAgain(int node) throws Exception {
        launch(node);
        awaitReady(node);
    }

    /** Starts them together, since none serves before a majority runs. */
    public void startAll() throws Exception {
        for (int node = 0; node < size(); node++) {
            launch(node);
        }
        for (int node = 0; node < size(); node++) {
            awaitReady(node);
        }
    }

    private void launch(int index) throws IOException {
        Node node = nodes.get(index);
        List<Object> words = new ArrayList<>(javaOptions);
        words.addAll(List.of(sandbox.temporaryFolderOption(), "-cp", Commands.CLASSPATH, BrokerNode.class.getName()));
        words.addAll(List.of(node.port(), sandbox.resolve("broker-" + node.id()), "node.id=" + node.id()));
        String clients = "PLAINTEXT://" + HOST + node.port() + ",PROXIED://" + HOST;
        words.add("listeners=" + clients + node.behindProxyPort() + ",CONTROLLER://" + HOST + node.controllerPort());
        words.add("advertised.listeners=" + clients + node.proxyPort());
        settings.forEach((name, value) -> words.add(name + "=" + value));
        processes.put(index, sandbox.start(Commands.java(words.toArray()), log(index)));
    }

    private void awaitReady(int node) throws Exception {
        Wait.until("a broker to start", () -> {
            if (!process(node).isAlive()) {
                throw new IOException("a broker did not start: " + Files.readString(log(node)));
            }
            return Files.readString(log(node)).contains(BrokerNode.READY);
        });
    }

    private Process process(int node) {
        return requireNonNull(processes.get(node));
    }

    private Path log(int node) {
        return sandbox.resolve("broker-" + nodes.get(node).id() + ".log");
    }
}
