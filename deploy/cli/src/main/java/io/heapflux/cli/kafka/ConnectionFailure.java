package io.heapflux.cli.kafka;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Says in one line why a cluster could not be used, and what to change. */
final class ConnectionFailure {
    private ConnectionFailure() {}

    /** The result has no cause, since a cause's message may quote a secret. */
    static IOException explain(Connection connection, Exception failure, Duration timeout) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        String detail = Secrets.hide(detail(root), connection.properties());
        String kafka = "Kafka at " + connection.bootstrap();
        String message;
        if (has(failure, SslAuthenticationException.class) && has(failure, CertificateException.class)) {
            message = "the certificate of " + kafka + " is not trusted: " + detail
                    + ". Check ssl.truststore.location, and that the certificate names this host";
        } else if (has(failure, SslAuthenticationException.class)) {
            message = "the TLS handshake with " + kafka + " failed: " + detail
                    + ". Check security.protocol, and ssl.keystore.location if the broker asks for a certificate";
        } else if (has(failure, AuthenticationException.class)) {
            message = kafka + " refused the login: " + detail + ". Check sasl.jaas.config and sasl.mechanism";
        } else if (detail.contains("No resolvable bootstrap urls")) {
            return new UnreachableException("cannot reach " + kafka + ": its name is not known");
        } else if (root instanceof TimeoutException) {
            return new UnreachableException("cannot reach " + kafka + ": " + explainSilence(connection, timeout));
        } else if (detail.contains("JAAS configuration")) {
            message = "cannot log in to " + kafka + ": SASL needs the credentials in sasl.jaas.config";
        } else {
            message = "cannot use " + kafka + ": " + detail;
        }
        return new IOException(message);
    }

    private static boolean has(Exception failure, Class<? extends Throwable> type) {
        return ExceptionUtils.indexOfType(failure, type) >= 0;
    }

    private static String detail(Throwable root) {
        if (root instanceof NoSuchFileException missing) {
            return missing.getFile() + ": no such file";
        }
        if (root instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        if (root instanceof UnrecoverableKeyException) {
            return "a key store cannot be opened. Check ssl.truststore.password, ssl.keystore.password and"
                    + " ssl.key.password";
        }
        return Objects.requireNonNullElse(root.getMessage(), root.toString());
    }

    /** To a client, a listener of another protocol looks like one that never answers. */
    private static String explainSilence(Connection connection, Duration timeout) {
        String protocol = connection
                .properties()
                .getOrDefault(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "PLAINTEXT")
                .toUpperCase(Locale.ROOT);
        boolean tls = protocol.endsWith("SSL");
        String silence = "no broker answered within " + timeout.toSeconds() + " s";
        Listener listener = Listener.at(connection.bootstrap());
        if (listener == Listener.SILENT) {
            return silence;
        }
        if (listener == Listener.TLS && !tls) {
            return "the port expects TLS. Set security.protocol to SSL or SASL_SSL in --kafka-config";
        }
        if (listener == Listener.PLAINTEXT && tls) {
            return "the port does not speak TLS, but security.protocol is " + protocol;
        }
        return silence + ", though the port is open. Check that security.protocol " + protocol
                + " is the listener's, which may need SASL, and that the brokers' advertised addresses can be reached";
    }
}
