package io.heapflux.cli.kafka;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;

/** Tries values on Kafka's own parsers before a client does, because their messages quote what they refuse. */
final class PropertySyntax {
    private PropertySyntax() {}

    /** Returns what is wrong with the value, as the rest of a sentence that begins with the property's name. */
    static Optional<String> problem(String name, String value) {
        // A config provider's variable has its value only inside a client.
        if (value.startsWith("${") && !name.endsWith(".ms")) {
            return Optional.empty();
        }
        if (name.equals(SaslConfigs.SASL_JAAS_CONFIG)) {
            return jaasProblem(value);
        }
        return Stream.of(AdminClientConfig.configDef(), ProducerConfig.configDef(), ConsumerConfig.configDef())
                .map(definition -> definition.configKeys().get(name))
                .filter(Objects::nonNull)
                .findFirst()
                .flatMap(key -> problem(key, value));
    }

    private static Optional<String> problem(ConfigDef.ConfigKey key, String value) {
        try {
            Object parsed = ConfigDef.parseType(key.name, value, key.type);
            if (key.validator != null) {
                key.validator.ensureValid(key.name, parsed);
            }
            return Optional.empty();
        } catch (ConfigException e) {
            String expected = switch (key.type) {
                case BOOLEAN -> "true or false";
                case SHORT, INT, LONG -> "a whole number";
                case DOUBLE -> "a number";
                case CLASS -> "a class on the class path, which HEAPFLUX_CLASSPATH adds to";
                default -> "text";
            };
            return Optional.of("has a value that Kafka does not take. It takes " + expected
                    + (key.validator == null ? "" : ": " + key.validator) + ", with no quotes or comment");
        }
    }

    private static Optional<String> jaasProblem(String value) {
        List<AppConfigurationEntry> entries;
        try {
            entries = JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(value)))
                    .configurationEntries();
        } catch (IllegalArgumentException | KafkaException e) {
            return Optional.of("is malformed. Its form is: LOGIN_MODULE required username=\"...\" password=\"...\";"
                    + " with straight quotes, the semicolon, and a backslash at the end of each line but the last");
        }
        try {
            Class.forName(entries.get(0).getLoginModuleName());
            return Optional.empty();
        } catch (ClassNotFoundException e) {
            return Optional.of(
                    "names a login module that is not on the class path. Add its jar with HEAPFLUX_CLASSPATH");
        } catch (LinkageError e) {
            return Optional.of("names a login module that cannot be loaded (" + e
                    + "). HEAPFLUX_CLASSPATH must also hold the jars that it needs");
        }
    }
}
