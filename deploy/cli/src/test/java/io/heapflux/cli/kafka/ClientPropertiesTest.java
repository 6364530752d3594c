package io.heapflux.cli.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientPropertiesTest {
    private static final String JAAS = "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule ";

    @TempDir
    Path folder;

    @Test
    void theEnvironmentBeatsTheFile() throws IOException {
        Map<String, String> environment = Map.of("HEAPFLUX_KAFKA_CLIENT_RACK", "b", "HOME", "/home");
        assertThat(load("\uFEFFsecurity.protocol = SSL \r\nclient.rack=a\r\n", environment))
                .isEqualTo(Map.of("security.protocol", "SSL", "client.rack", "b"));
    }

    @Test
    void aFileSharedWithOtherToolsWorks() throws IOException {
        String shared = """
                acks=all
                enable.auto.commit=false
                group.id=billing
                transactional.id=
                group.protocol=consumer
                value.serializer=com.example.Missing
                request.timeout.ms=20000
                """;
        assertThat(load(shared, Map.of()))
                .containsOnlyKeys("acks", "enable.auto.commit", "request.timeout.ms", "default.api.timeout.ms")
                .containsEntry("default.api.timeout.ms", "20000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "isolation.level=read_uncommitted",
                "enable.auto.commit=TRUE",
                "auto.offset.reset=latest",
                "acks=1",
                "retries=0",
                "enable.idempotence=false",
                "max.in.flight.requests.per.connection=10",
                "transactional.id=mine",
                "group.instance.id=mine",
                "partitioner.ignore.keys=true",
                "partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner"
            })
    void whatBreaksTheGuaranteeIsRefusedByName(String line) {
        assertThatThrownBy(() -> load(line, Map.of()))
                .hasMessageContaining("kafka.properties: " + line.substring(0, line.indexOf('=')) + " is refused: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                JAAS + "required username=\"a\" password=\"hunter2\"",
                JAAS + "required username=\"a\" password=\"x\"hunter2\";",
                JAAS + "hunter2;",
                JAAS + "required\n password=\"hunter2\";",
                "sasl.jaas.config=hunter2 required;",
                "security.protocol=SSL\\\nssl.key.password=hunter2",
                "request.timeout.ms=hunter2"
            })
    void aMalformedValueIsNotQuoted(String text) {
        assertThatThrownBy(() -> load(text, Map.of()))
                .hasMessageContaining("kafka.properties: " + text.substring(0, text.indexOf('=')))
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void quotesAroundAHarmlessValueAreNamedAsTheMistake() {
        assertThatThrownBy(() -> load("enable.idempotence=\"true\"", Map.of())).hasMessageContaining("with no quotes");
    }

    @Test
    void secretsAreTakenOutOfOtherPeoplesMessages() {
        Map<String, String> properties =
                Map.of("ssl.key.password", "sesame", "sasl.jaas.config", "M required password=\"hunter2\";");
        assertThat(Secrets.hide("no sesame or hunter2 in a.jksssl.truststore.password=other", properties))
                .isEqualTo("no [hidden] or [hidden] in a.jksssl.truststore.password=[hidden]");
        assertThat(new Connection(properties, "gc.").toString()).doesNotContain("sesame", "hunter2");
    }

    private Map<String, String> load(String text, Map<String, String> environment) throws IOException {
        return ClientProperties.load(Files.writeString(folder.resolve("kafka.properties"), text), environment);
    }
}
