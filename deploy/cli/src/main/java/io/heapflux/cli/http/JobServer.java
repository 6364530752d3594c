package io.heapflux.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.pipeline.job.Job;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.resources.LoopResources;

/** Serves a worker's probes and metrics. No thread waits for a client, so a slow one holds up no other. */
public final class JobServer implements AutoCloseable {
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(90);
    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";

    private final Job job;
    private final JobMetrics metrics;
    private final String host;
    private final LoopResources loop = LoopResources.create("http", 1, true);
    private final DisposableServer server;

    /** Port 0 picks a free one. The exception's message is written for the user. */
    public JobServer(Job job, String host, int port) throws IOException {
        this.job = job;
        this.host = host;
        metrics = new JobMetrics(job);
        String failure = "cannot serve HTTP on " + host + " port " + port + ": ";
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IOException(failure + "no such host");
        }
        try {
            server = HttpServer.create()
                    .runOn(loop, false)
                    .bindAddress(() -> address)
                    .idleTimeout(IDLE_TIMEOUT)
                    .handle(this::answer)
                    .bindNow();
        } catch (ChannelBindException e) {
            loop.dispose();
            throw new IOException(failure + "the port is in use, or this process may not listen there", e);
        }
    }

    public String url() {
        return "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + server.port();
    }

    private Publisher<Void> answer(HttpServerRequest request, HttpServerResponse response) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            response.header(HttpHeaderNames.ALLOW, "GET, HEAD");
            return sendLine(response, HttpResponseStatus.METHOD_NOT_ALLOWED, "only GET and HEAD are served");
        }
        return switch (request.uri().split("\\?", 2)[0]) {
            case "/healthz" -> sendProbe(response, job.status().healthy(), "a lane is stuck or dead");
            case "/readyz" -> sendProbe(response, job.status().ready(), "not every lane has joined and restored");
            case "/metrics" -> send(response, JobMetrics.CONTENT_TYPE, metrics.scrape());
            default -> sendLine(response, HttpResponseStatus.NOT_FOUND, "try /healthz, /readyz or /metrics");
        };
    }

    private static Publisher<Void> sendProbe(HttpServerResponse response, boolean passed, String problem) {
        return passed
                ? sendLine(response, HttpResponseStatus.OK, "ok")
                : sendLine(response, HttpResponseStatus.SERVICE_UNAVAILABLE, problem);
    }

    private static Publisher<Void> sendLine(HttpServerResponse response, HttpResponseStatus status, String line) {
        return send(response.status(status), PLAIN_TEXT, (line + "\n").getBytes(UTF_8));
    }

    private static Publisher<Void> send(HttpServerResponse response, String type, byte[] body) {
        response.header(HttpHeaderNames.CONTENT_TYPE, type)
                .header(HttpHeaderNames.CONTENT_LENGTH, Integer.toString(body.length));
        return response.method().equals(HttpMethod.HEAD) ? response.send() : response.sendByteArray(Mono.just(body));
    }

    @Override
    public void close() {
        server.dispose();
        loop.dispose();
    }
}
