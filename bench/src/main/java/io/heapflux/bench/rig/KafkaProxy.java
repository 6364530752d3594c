package io.heapflux.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.bench.rig.Holds.Hold;
import io.heapflux.bench.rig.Holds.Leg;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stands before one broker on loopback, and holds chosen requests or answers as a slow network would. What follows on the
 * same connection waits behind them, and a request arrives even if its client has given up or died meanwhile.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each frame is allocated here, and is its whole array.
final class KafkaProxy implements Closeable {
    // A frame begins with its length. A request goes on with its API, version, correlation id and client id.
    private static final int API_AT = 4;
    private static final int REQUEST_ID_AT = 8;
    private static final int CLIENT_LENGTH_AT = 12;
    private static final int CLIENT_AT = 14;
    private static final int ANSWER_ID_AT = 4;

    private final ServerSocket server;
    private final int brokerPort;
    private final Holds holds;

    KafkaProxy(int port, int brokerPort, Holds holds) throws IOException {
        this.server = new ServerSocket(port, 200, InetAddress.getLoopbackAddress());
        this.brokerPort = brokerPort;
        this.holds = holds;
        inBackground(() -> {
            while (!server.isClosed()) {
                Socket client = server.accept();
                inBackground(() -> serve(client));
            }
        });
    }

    private void serve(Socket client) throws IOException, InterruptedException {
        try (client;
                Socket broker = new Socket(InetAddress.getLoopbackAddress(), brokerPort)) {
            client.setTcpNoDelay(true);
            broker.setTcpNoDelay(true);
            Map<Integer, Duration> heldAnswers = new ConcurrentHashMap<>();
            Thread requests = inBackground(() -> passRequests(client, broker, heldAnswers));
            try {
                passAnswers(broker, client, heldAnswers);
            } finally {
                client.close();
                requests.join();
            }
        }
    }

    private void passRequests(Socket client, Socket broker, Map<Integer, Duration> heldAnswers)
            throws IOException, InterruptedException {
        try {
            DataInputStream requests = framesOf(client);
            while (true) {
                ByteBuffer request = readFrame(requests);
                int clientLength = Math.max(0, request.getShort(CLIENT_LENGTH_AT));
                Hold hold = holds.claim(
                        request.getShort(API_AT), new String(request.array(), CLIENT_AT, clientLength, UTF_8));
                if (hold != null && hold.leg() == Leg.REQUEST) {
                    Thread.sleep(hold.length().toMillis());
                } else if (hold != null) {
                    heldAnswers.put(request.getInt(REQUEST_ID_AT), hold.length());
                }
                broker.getOutputStream().write(request.array());
            }
        } finally {
            broker.shutdownOutput();
        }
    }

    private static void passAnswers(Socket broker, Socket client, Map<Integer, Duration> heldAnswers)
            throws IOException, InterruptedException {
        DataInputStream answers = framesOf(broker);
        while (true) {
            ByteBuffer answer = readFrame(answers);
            Duration held = heldAnswers.remove(answer.getInt(ANSWER_ID_AT));
            if (held != null) {
                Thread.sleep(held.toMillis());
            }
            client.getOutputStream().write(answer.array());
        }
    }

    private static DataInputStream framesOf(Socket socket) throws IOException {
        return new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    private static ByteBuffer readFrame(DataInputStream frames) throws IOException {
        int length = frames.readInt();
        ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + length).putInt(length);
        frames.readFully(frame.array(), Integer.BYTES, length);
        return frame;
    }

    private interface Relay {
        void run() throws IOException, InterruptedException;
    }

    private static Thread inBackground(Relay relay) {
        Thread thread = new Thread(
                () -> {
                    try {
                        relay.run();
                    } catch (IOException | InterruptedException closed) {
                        // Every connection ends this way, and its other end sees that too.
                    }
                },
                "kafka-proxy");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
