package io.heapflux.cli.kafka;

import static org.apache.kafka.common.config.SaslConfigs.SASL_OAUTHBEARER_ASSERTION_FILE;
import static org.apache.kafka.common.config.SaslConfigs.SASL_OAUTHBEARER_ASSERTION_PRIVATE_KEY_FILE;
import static org.apache.kafka.common.config.SaslConfigs.SASL_OAUTHBEARER_ASSERTION_TEMPLATE_FILE;
import static org.apache.kafka.common.config.SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Kafka's OAUTHBEARER login uses only the URLs and files that two system properties list. That guards services which
 * take client properties from others. Here they come from whoever starts the process.
 */
public final class TokenSources {
    private TokenSources() {}

    /** Lists those that the properties name. A list that the user has set stays as it is. */
    public static void allow(Map<String, String> properties) {
        list("org.apache.kafka.sasl.oauthbearer.allowed.urls", properties, SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL);
        list(
                "org.apache.kafka.sasl.oauthbearer.allowed.files",
                properties,
                SASL_OAUTHBEARER_ASSERTION_FILE,
                SASL_OAUTHBEARER_ASSERTION_PRIVATE_KEY_FILE,
                SASL_OAUTHBEARER_ASSERTION_TEMPLATE_FILE);
    }

    private static void list(String systemProperty, Map<String, String> properties, String... names) {
        String values =
                Stream.of(names).map(properties::get).filter(Objects::nonNull).collect(Collectors.joining(","));
        if (!values.isEmpty()) {
            System.getProperties().putIfAbsent(systemProperty, values);
        }
    }
}
