package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.http.Access;
import io.heapflux.cli.io.SmallFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Where the dashboard, the metrics and the probes are served. */
final class HttpOptions {
    private static final String TOKEN_VARIABLE = "HEAPFLUX_HTTP_TOKEN";
    private static final int SHORTEST_TOKEN = 16;

    @Option(
            names = "--http-port",
            paramLabel = "N",
            description = "Serve the dashboard, /metrics, /healthz and /readyz here. 0 picks a free port.")
    private @Nullable Integer port;

    @Option(
            names = "--http-host",
            paramLabel = "HOST",
            description = "Where to listen (default: ${DEFAULT-VALUE}). Off loopback, all but the probes need a token.")
    private String host = "127.0.0.1";

    @Option(
            names = "--http-token-file",
            paramLabel = "FILE",
            description = "Holds the token that readers must give. " + TOKEN_VARIABLE + " can hold it instead.")
    private @Nullable Path tokenFile;

    @Nullable
    Integer port() {
        return port;
    }

    Access access(CommandSpec command) throws IOException {
        Usage.requireRange(command, "--http-port", port == null ? 0 : port, 0, 65_535);
        String given =
                tokenFile == null ? System.getenv(TOKEN_VARIABLE) : new String(SmallFiles.read(tokenFile), UTF_8);
        String token = given == null || (given.isEmpty() && tokenFile == null) ? null : given.strip();
        Usage.require(
                command,
                token == null || token.length() >= SHORTEST_TOKEN,
                "The HTTP token needs at least " + SHORTEST_TOKEN + " characters");
        InetAddress address = new InetSocketAddress(host, 0).getAddress();
        Usage.require(
                command,
                token != null || address == null || address.isLoopbackAddress(),
                "Off loopback, HTTP needs a token. Give --http-token-file, or set " + TOKEN_VARIABLE);
        return new Access(host, token);
    }
}
