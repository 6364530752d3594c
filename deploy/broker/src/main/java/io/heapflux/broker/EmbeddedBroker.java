package io.heapflux.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** Apache Kafka as broker and KRaft controller in one, reachable on loopback only. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String CONTROLLER = "CONTROLLER";
    private static final int NODE_ID = 1;

    private final KafkaRaftServer server;
    private final int port;

    private EmbeddedBroker(KafkaRaftServer server, int port) {
        this.server = server;
        this.port = port;
    }

    /**
     * Starts a broker and returns once it serves. Port 0 picks a free one. The folder must be missing, empty, or an
     * earlier broker's. The exception's message is written for the user.
     */
    public static EmbeddedBroker start(int port, Path dataDir) throws IOException {
        return start(port, dataDir, Map.of());
    }

    /**
     * The same, with broker properties laid over the defaults. In their values, {@code ${port}} and
     * {@code ${controllerPort}} stand for the ports in use. To be one node of a cluster, give {@code node.id}, the
     * listeners, the voters and a shared {@code cluster.id}; this then returns only once a majority has started.
     */
    public static EmbeddedBroker start(int port, Path dataDir, Map<String, String> overrides) throws IOException {
        int clientPort;
        int controllerPort;
        try (ServerSocket client = bind(port);
                ServerSocket controller = bind(0)) {
            clientPort = client.getLocalPort();
            controllerPort = controller.getLocalPort();
        }
        String folder = dataDir.toAbsolutePath().toString();
        Properties properties = new Properties();
        properties.putAll(settings(clientPort, controllerPort, folder));
        overrides.forEach((name, value) -> properties.put(
                name,
                value.replace("${port}", Integer.toString(clientPort))
                        .replace("${controllerPort}", Integer.toString(controllerPort))));
        prepare(dataDir, folder, properties);
        try {
            KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
            server.startup();
            return new EmbeddedBroker(server, clientPort);
        } catch (RuntimeException e) {
            throw new IOException("the broker did not start in " + dataDir + ": " + e.getMessage(), e);
        }
    }

    public String bootstrap() {
        return HOST + ":" + port;
    }

    private static ServerSocket bind(int port) throws IOException {
        try {
            return new ServerSocket(port, 1, InetAddress.getAllByName(HOST)[0]);
        } catch (IOException e) {
            throw new IOException("cannot listen on " + HOST + " port " + port + ": " + e.getMessage(), e);
        }
    }

    private static void prepare(Path dataDir, String folder, Properties properties) throws IOException {
        if (folder.contains(",")) {
            throw new IOException(dataDir + ": Kafka reads a comma in its data folder as a list of folders");
        }
        if (Files.exists(dataDir.resolve("meta.properties"))) {
            requireUnlocked(dataDir);
            return;
        }
        if (Files.exists(dataDir) && !Files.isDirectory(dataDir)) {
            throw new IOException(dataDir + " is not a folder");
        }
        try (Stream<Path> files = Files.list(Files.createDirectories(dataDir))) {
            if (files.findAny().isPresent()) {
                throw new IOException(dataDir + " holds other files. Give the broker a new or empty folder");
            }
        }
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                    .setNodeId(Integer.parseInt(properties.getProperty("node.id")))
                    .setClusterId(properties.getProperty(
                            "cluster.id", Uuid.randomUuid().toString()))
                    .setControllerListenerName(CONTROLLER)
                    .setReleaseVersion(MetadataVersion.latestProduction())
                    .setMetadataLogDirectory(folder)
                    .addDirectory(folder)
                    .run();
        } catch (Exception e) {
            throw new IOException("cannot set up " + dataDir + ": " + e.getMessage(), e);
        }
    }

    /** Kafka takes this lock only after its controller has begun to write to the folder. */
    private static void requireUnlocked(Path dataDir) throws IOException {
        try (FileChannel lock =
                FileChannel.open(dataDir.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
        } catch (OverlappingFileLockException e) {
            throw new IOException(dataDir + " is in use by another broker", e);
        }
    }

    private static Map<String, String> settings(int clientPort, int controllerPort, String folder) {
        Map<String, String> settings = new HashMap<>();
        String client = "PLAINTEXT://" + HOST + ":" + clientPort;
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", Integer.toString(NODE_ID));
        settings.put("listeners", client + "," + CONTROLLER + "://" + HOST + ":" + controllerPort);
        settings.put("advertised.listeners", client);
        settings.put("controller.listener.names", CONTROLLER);
        settings.put("controller.quorum.voters", NODE_ID + "@" + HOST + ":" + controllerPort);
        settings.put("log.dirs", folder);
        // A misspelt topic should be an error, and the job's topics need their own settings.
        settings.put("auto.create.topics.enable", "false");
        // One node can hold only one copy, and few partitions make the first commit come soon.
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("transaction.state.log.replication.factor", "1");
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("transaction.state.log.num.partitions", "1");
        settings.put("share.coordinator.state.topic.replication.factor", "1");
        settings.put("share.coordinator.state.topic.min.isr", "1");
        settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
        // Long enough for one worker's lanes to join together.
        settings.put("group.initial.rebalance.delay.ms", "25");
        settings.put("broker.heartbeat.interval.ms", "100");
        settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(8 << 20));
        settings.put("socket.send.buffer.bytes", "-1");
        settings.put("socket.receive.buffer.bytes", "-1");
        // There is no other broker to hand partitions to.
        settings.put("controlled.shutdown.enable", "false");
        return settings;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
