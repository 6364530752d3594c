package io.heapflux.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.http.Pages.Page;
import io.heapflux.pipeline.job.Job;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.resources.LoopResources;

/** Serves a worker's probes, the metrics and the dashboard. No thread waits for a client, so a slow one holds up no other. */
public final class JobServer implements AutoCloseable {
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(90);
    private static final int COMPRESS_FROM_BYTES = 4096;
    private static final String PLAIN_TEXT = "text/plain; charset=utf-8";

    /** A page may load only what this server has, and no other page may frame it. */
    private static final String CONTENT_POLICY =
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private final Job job;
    private final Pages pages;
    private final Access access;
    private final JobMetrics metrics;
    private final LoopResources loop = LoopResources.create("http", 1, true);
    private final boolean loopback;
    private final DisposableServer server;

    /** Port 0 picks a free one. The exception's message is written for the user. */
    public JobServer(Job job, PrometheusRegistry registry, Pages pages, Access access, int port) throws IOException {
        this.job = job;
        this.pages = pages;
        this.access = access;
        metrics = new JobMetrics(job, registry);
        String host = access.host();
        String failure = "cannot serve HTTP on " + host + " port " + port + ": ";
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IOException(failure + "no such host");
        }
        loopback = address.getAddress().isLoopbackAddress();
        try {
            server = HttpServer.create()
                    .runOn(loop, false)
                    .bindAddress(() -> address)
                    .idleTimeout(IDLE_TIMEOUT)
                    .compress(COMPRESS_FROM_BYTES)
                    .handle(this::answer)
                    .bindNow();
        } catch (ChannelBindException e) {
            loop.dispose();
            throw new IOException(failure + "the port is in use, or this process may not listen there", e);
        }
    }

    public String url() {
        String host = access.host();
        return "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + server.port();
    }

    private Publisher<Void> answer(HttpServerRequest request, HttpServerResponse response) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            response.header(HttpHeaderNames.ALLOW, "GET, HEAD");
            return sendLine(response, HttpResponseStatus.METHOD_NOT_ALLOWED, "only GET and HEAD are served");
        }
        response.header(HttpHeaderNames.CONTENT_SECURITY_POLICY, CONTENT_POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header(HttpHeaderNames.CACHE_CONTROL, "no-store");
        HttpHeaders headers = request.requestHeaders();
        if (loopback && !Access.namesLoopback(headers.get(HttpHeaderNames.HOST))) {
            return sendLine(
                    response, HttpResponseStatus.FORBIDDEN, "on loopback, the Host must be localhost or its address");
        }
        QueryStringDecoder uri = new QueryStringDecoder(request.uri());
        if (uri.rawPath().equals("/healthz")) {
            return sendProbe(response, job.status().healthy(), "a lane is stuck or dead");
        } else if (uri.rawPath().equals("/readyz")) {
            return sendProbe(response, job.status().ready(), "not every lane has joined and restored");
        } else if (!access.isAuthorised(headers.get(HttpHeaderNames.AUTHORIZATION))) {
            response.header(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"heapflux\", charset=\"UTF-8\"");
            return sendLine(
                    response, HttpResponseStatus.UNAUTHORIZED, "give the token as the password, or as a bearer token");
        }
        return Mono.fromCallable(() -> page(uri))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(page -> Mono.from(send(response.status(page.status()), page.contentType(), page.body())));
    }

    private Page page(QueryStringDecoder uri) {
        String path;
        Map<String, List<String>> query;
        try {
            path = uri.path();
            query = uri.parameters();
        } catch (IllegalArgumentException badEscape) {
            return new Page(HttpResponseStatus.BAD_REQUEST.code(), PLAIN_TEXT, line("the URL is not valid"));
        }
        Page page = path.equals("/metrics")
                ? new Page(HttpResponseStatus.OK.code(), JobMetrics.CONTENT_TYPE, ByteBuffer.wrap(metrics.scrape()))
                : pages.get(path, query);
        return page == null
                ? new Page(
                        HttpResponseStatus.NOT_FOUND.code(), PLAIN_TEXT, line("try /, /healthz, /readyz or /metrics"))
                : page;
    }

    private static ByteBuffer line(String text) {
        return ByteBuffer.wrap((text + "\n").getBytes(UTF_8));
    }

    private static Publisher<Void> sendProbe(HttpServerResponse response, boolean passed, String problem) {
        return passed
                ? sendLine(response, HttpResponseStatus.OK, "ok")
                : sendLine(response, HttpResponseStatus.SERVICE_UNAVAILABLE, problem);
    }

    private static Publisher<Void> sendLine(HttpServerResponse response, HttpResponseStatus status, String text) {
        return send(response.status(status), PLAIN_TEXT, line(text));
    }

    private static Publisher<Void> send(HttpServerResponse response, String type, ByteBuffer body) {
        response.header(HttpHeaderNames.CONTENT_TYPE, type)
                .header(HttpHeaderNames.CONTENT_LENGTH, Integer.toString(body.remaining()));
        return response.method().equals(HttpMethod.HEAD)
                ? response.send()
                : response.send(Mono.just(Unpooled.wrappedBuffer(body)));
    }

    @Override
    public void close() {
        server.dispose();
        loop.dispose();
    }
}
