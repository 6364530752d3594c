package io.heapflux.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Two calls of Confluent's REST API. No message quotes a credential, the URL's path, or what the other side said. */
final class RegistryApi {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final int SCHEMA_NOT_FOUND = 40403;
    private static final Duration REGISTER_TIMEOUT = Duration.ofSeconds(15);
    /** A lane may wait for it with a transaction open, and that times out after 10 s. */
    private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(4);

    private record Answer(int status, JsonNode body) {}

    private final ObjectMapper json = new ObjectMapper();
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();
    private final String origin;
    private final String base;
    private final Supplier<@Nullable String> authorization;
    private volatile boolean hasAnswered;

    RegistryApi(URI url, Supplier<@Nullable String> authorization) {
        this.origin = url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
        this.base = origin + url.getRawPath().replaceFirst("/+$", "");
        this.authorization = authorization;
    }

    int register(String subject, Schema schema) {
        String body = json.createObjectNode().put("schema", schema.toString()).toString();
        Answer answer = send(
                request("/subjects/" + URLEncoder.encode(subject, UTF_8) + "/versions")
                        .header("Content-Type", MEDIA_TYPE)
                        .POST(HttpRequest.BodyPublishers.ofString(body)),
                REGISTER_TIMEOUT);
        if (answer.status == 409 || answer.status == 422) {
            throw failure(
                    "refused the schema for " + subject + " (" + answer.status + "). Check the subject's mode, its"
                            + " compatibility level and its earlier versions",
                    false);
        }
        require(answer, answer.status == 200 && answer.body.path("id").isInt());
        return answer.body.path("id").intValue();
    }

    /** Returns null only on the registry's own word. Any proxy or wrong path can give a bare 404. */
    @Nullable
    String schemaText(int id) {
        Answer answer = send(request("/schemas/ids/" + id), LOOKUP_TIMEOUT);
        boolean unknown = answer.status == 404 && answer.body.path("error_code").asInt() == SCHEMA_NOT_FOUND;
        require(
                answer,
                unknown || (answer.status == 200 && answer.body.path("schema").isTextual()));
        return answer.body.path("schema").textValue();
    }

    private void require(Answer answer, boolean usable) {
        if (!usable) {
            int status = answer.status;
            boolean passing = status >= 500 || status == 429 || status == 408;
            String advice = status == 401 || status == 403
                    ? ". Check the credentials and their rights"
                    : status / 100 == 3
                            ? ", and redirects are not followed"
                            : passing ? "" : ", and not as Confluent's API does. Check the URL's path";
            throw failure("answered " + status + advice, passing || hasAnswered);
        }
        hasAnswered = true;
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .header("Accept", MEDIA_TYPE + ", application/json")
                .header("User-Agent", "heapflux");
        String credentials = authorization.get();
        try {
            return credentials == null ? request : request.header("Authorization", credentials);
        } catch (IllegalArgumentException quotesTheValue) {
            throw failure("cannot be sent these credentials, which are not one line of ASCII", hasAnswered);
        }
    }

    private Answer send(HttpRequest.Builder request, Duration timeout) {
        CompletableFuture<HttpResponse<String>> pending =
                client.sendAsync(request.timeout(timeout).build(), HttpResponse.BodyHandlers.ofString(UTF_8));
        try {
            // The request's own timeout ends with the headers, and a body may never end.
            HttpResponse<String> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return new Answer(response.statusCode(), parse(response.body()));
        } catch (TimeoutException e) {
            throw failure("did not answer within " + timeout.toSeconds() + " s", true);
        } catch (ExecutionException e) {
            throw unreachable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was not waited for", true);
        } finally {
            pending.cancel(true);
        }
    }

    private JsonNode parse(String body) {
        try {
            return json.readTree(body);
        } catch (JsonProcessingException notTheRegistrys) {
            return json.missingNode();
        }
    }

    private RegistryException unreachable(ExecutionException failure) {
        Throwable outermost = failure.getCause() == null ? failure : failure.getCause();
        for (Throwable cause = outermost; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return failure("has a certificate that Java's trust store does not accept for it", hasAnswered);
            }
        }
        return failure("cannot be reached (" + outermost.getClass().getSimpleName() + ")", true);
    }

    private RegistryException failure(String what, boolean outage) {
        return new RegistryException("the schema registry at " + origin + " " + what, outage);
    }
}
