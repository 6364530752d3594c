package io.heapflux.cli.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Where JSON is posted. Any part of a URL may be a secret, so no message quotes it, or what the other side said. */
final class Endpoint {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();
    private final HttpRequest.Builder request;

    /** A user and password in the URL beat the authorization. */
    Endpoint(URI url, @Nullable String authorization) {
        request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .header("User-Agent", "heapflux");
        String login = url.getUserInfo();
        if (login != null) {
            byte[] pair = (login.contains(":") ? login : login + ":").getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
        } else if (authorization != null) {
            request.header("Authorization", authorization);
        }
    }

    void post(byte[] json) throws IOException, InterruptedException {
        CompletableFuture<HttpResponse<Void>> answer = client.sendAsync(
                request.copy()
                        .POST(HttpRequest.BodyPublishers.ofByteArray(json))
                        .build(),
                HttpResponse.BodyHandlers.discarding());
        try {
            // The request's own timeout ends with the headers, and a body may never end.
            int status = answer.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (status / 100 != 2) {
                throw new IOException(
                        "it answered " + status + (status / 100 == 3 ? ", and redirects are not followed" : ""));
            }
        } catch (TimeoutException e) {
            throw new IOException("it did not answer within " + TIMEOUT.toSeconds() + " s");
        } catch (ExecutionException e) {
            throw new IOException(
                    ExceptionUtils.indexOfType(e, SSLException.class) >= 0
                            ? "TLS failed. Check the scheme, and that Java trusts its certificate"
                            : "it cannot be reached ("
                                    + ExceptionUtils.getRootCause(e).getClass().getSimpleName() + ")");
        } finally {
            answer.cancel(true);
        }
    }
}
