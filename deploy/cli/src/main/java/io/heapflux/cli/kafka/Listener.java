package io.heapflux.cli.kafka;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.kafka.common.utils.Utils;

/** What a broker's port speaks, as its answer to one plaintext request shows. */
enum Listener {
    TLS,
    PLAINTEXT,
    SILENT;

    private static final int TIMEOUT_MS = 1000;
    private static final int TLS_ALERT = 0x15;

    /** ApiVersions version 0 with no client id, which a broker answers before any login. */
    private static final byte[] REQUEST = {0, 0, 0, 10, 0, 18, 0, 0, 0, 0, 0, 0, -1, -1};

    /** Asks the first of the addresses. */
    static Listener at(String bootstrap) {
        String address = bootstrap.split(",", -1)[0].strip();
        String host = Utils.getHost(address);
        Integer port = Utils.getPort(address);
        if (host == null || port == null) {
            return SILENT;
        }
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, port), TIMEOUT_MS);
            socket.setSoTimeout(TIMEOUT_MS);
            socket.getOutputStream().write(REQUEST);
            return switch (socket.getInputStream().read()) {
                case TLS_ALERT -> TLS;
                case 0 -> PLAINTEXT;
                default -> SILENT;
            };
        } catch (IOException e) {
            return SILENT;
        }
    }
}
