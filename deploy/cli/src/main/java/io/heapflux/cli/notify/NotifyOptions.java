package io.heapflux.cli.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.io.SmallFiles;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say whom to tell. URLs are taken as text, since picocli would quote one that it cannot convert. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class NotifyOptions {
    private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]+");
    private static final Pattern ALERTS_PATH = Pattern.compile("/*(?:api/v2/alerts/*)?(?=[?#]|$)");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--alertmanager",
            paramLabel = "URL",
            description = "Send incidents to this Alertmanager. Repeatable.")
    private List<String> alertmanagers = new ArrayList<>();

    @Option(
            names = "--alertmanager-auth-file",
            paramLabel = "FILE",
            description = "Holds their Authorization header. HEAPFLUX_ALERTMANAGER_AUTH can hold it instead.")
    private @Nullable Path alertmanagerAuthFile;

    @Option(names = "--webhook", paramLabel = "URL", description = "Post incidents here as JSON. Repeatable.")
    private List<String> webhooks = new ArrayList<>();

    @Option(
            names = "--webhook-auth-file",
            paramLabel = "FILE",
            description = "Holds their Authorization header. HEAPFLUX_WEBHOOK_AUTH can hold it instead.")
    private @Nullable Path webhookAuthFile;

    @Option(
            names = "--dashboard-url",
            paramLabel = "URL",
            description = "Where people reach the dashboard. Notifications then link to it.")
    private @Nullable String dashboardUrl;

    /** Checks the options, and returns a notifier that has not started. */
    public Notifier notifier(PrometheusRegistry registry) throws IOException {
        return new Notifier(receivers(), registry);
    }

    List<Receiver> receivers() throws IOException {
        if (dashboardUrl != null && url("dashboard-url", dashboardUrl).getUserInfo() != null) {
            throw wrong("--dashboard-url goes into every notification, and so must not hold a login");
        }
        Wording wording = new Wording(dashboardUrl);
        List<String> alertsUrls = alertmanagers.stream()
                .map(base -> ALERTS_PATH.matcher(base).replaceFirst(AlertmanagerFormat.PATH))
                .toList();
        List<Receiver> receivers = new ArrayList<>();
        receivers.addAll(receivers("alertmanager", alertsUrls, alertmanagerAuthFile, new AlertmanagerFormat(wording)));
        receivers.addAll(receivers("webhook", webhooks, webhookAuthFile, new WebhookFormat(wording)));
        return receivers;
    }

    private List<Receiver> receivers(String kind, List<String> urls, @Nullable Path authFile, Format format)
            throws IOException {
        if (authFile != null && urls.isEmpty()) {
            throw wrong("--" + kind + "-auth-file needs --" + kind);
        }
        String authorization = urls.isEmpty() ? null : authorization(kind, authFile);
        List<Receiver> receivers = new ArrayList<>();
        for (String text : urls.stream().distinct().toList()) {
            Endpoint endpoint = new Endpoint(url(kind, text), authorization);
            receivers.add(new Receiver(kind + "-" + (receivers.size() + 1), endpoint, format));
        }
        return receivers;
    }

    private URI url(String option, String text) {
        String rule = "--" + option + " must be a URL that begins with http:// or https:// and names a host";
        try {
            URI url = new URI(text.strip());
            if (url.getHost() == null
                    || url.getPort() > 65_535
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
                throw wrong(rule);
            }
            return url;
        } catch (URISyntaxException e) {
            throw wrong(rule + ": " + e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    /** A value of one word is a bearer token. */
    private @Nullable String authorization(String kind, @Nullable Path file) throws IOException {
        String variable = "HEAPFLUX_" + kind.toUpperCase(Locale.ROOT) + "_AUTH";
        String given = file == null ? System.getenv(variable) : new String(SmallFiles.read(file), UTF_8);
        if (file == null && (given == null || given.isEmpty())) {
            return null;
        }
        String value =
                given.replaceFirst("^\uFEFF?\\s*(?i:Authorization:)?", "").strip();
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw wrong((file == null ? variable : file) + " must hold one line of ASCII, such as: Bearer TOKEN");
        }
        return value.contains(" ") ? value : "Bearer " + value;
    }

    private ParameterException wrong(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
