package io.heapflux.cli.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.wire.RecordEncoder;
import io.heapflux.schemas.wire.RegistryException;
import io.heapflux.schemas.wire.SchemaRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryTest {
    @AutoClose
    private final MockRegistry mock = new MockRegistry();

    private final SchemaRegistry registry = new SchemaRegistry(mock.url(), () -> "Bearer sesame");

    RegistryTest() throws IOException {}

    @Test
    void registersThePublicTopicsOnceAndLeavesCheckpointsAlone() {
        registry.register("gc.", Topic.ALL);
        mock.failWith = 503;
        RecordEncoder encoder = registry.register("gc.", Topic.ALL);

        assertThat(mock.requests)
                .extracting(request -> request.path().replaceAll("/api/subjects/gc\\.|-value/versions", ""))
                .containsExactly("events", "windows", "runs", "services", "alerts", "dead-letters");
        assertThat(registry.schemaOf(2)).isEqualTo(Topic.WINDOWS.schema());
        assertThat(encoder.encode(new Checkpoint())).startsWith(0xC3, 0x01);
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 401, 403, 404, 429, 500, 503})
    void noFailureInMidRunIsTakenForAnUnknownId(int status) {
        registry.register("gc.", TopicUse.PUBLISHING.written());
        mock.failWith = status;

        assertThatThrownBy(() -> registry.schemaOf(7))
                .isInstanceOfSatisfying(
                        RegistryException.class, e -> assertThat(e.isOutage()).isTrue())
                .hasMessageContaining("answered " + status)
                .hasMessageNotContaining("sesame");
        assertThat(mock.requests).extracting(MockRegistry.Request::path).doesNotContain("/elsewhere");
    }

    @Test
    void aRefusedConnectionIsAnOutage() {
        mock.close();
        assertThatThrownBy(() -> registry.schemaOf(7))
                .isInstanceOfSatisfying(
                        RegistryException.class, e -> assertThat(e.isOutage()).isTrue());
    }

    @ParameterizedTest
    @CsvSource({"401,credentials", "404,path", "307,redirects", "409,compatibility"})
    void aWrongSettingEndsTheStart(int status, String advice) {
        mock.failWith = status;
        assertThatThrownBy(() -> Registration.run(registry, "gc.", TopicUse.JOB))
                .isExactlyInstanceOf(IOException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void anUnknownIdIsSeldomAskedForAndIsFoundOnceItExists() {
        for (int i = 0; i < 1000; i++) {
            assertThatThrownBy(() -> registry.schemaOf(1))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("does not know");
        }
        assertThat(mock.requests).hasSizeLessThan(100);

        mock.add(Topic.EVENTS.schema().toString());
        await().ignoreException(BadInputException.class)
                .until(() -> registry.schemaOf(1).equals(Topic.EVENTS.schema()));
    }

    @Test
    void aSchemaThatIsNotAvroIsBadInput() {
        int id = mock.add("syntax = \"proto3\";");
        assertThatThrownBy(() -> registry.schemaOf(id)).isInstanceOf(BadInputException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "gc:open sesame,Basic Z2M6b3BlbiBzZXNhbWU=",
        "sesame,Bearer sesame",
        "Bearer a:b,Bearer a:b",
        "Authorization: Basic Z2M6,Basic Z2M6"
    })
    void takesBasicAndBearerCredentials(String given, String header) throws IOException {
        assertThat(RegistrySettings.authorization(null, Map.of(RegistrySettings.AUTH_VARIABLE, given))
                        .get())
                .isEqualTo(header);
    }

    @Test
    void readsAReplacedTokenAndNeverQuotesABadOne(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("auth"), "\uFEFFfirst\r\n");
        Supplier<String> authorization = RegistrySettings.authorization(file, Map.of());
        assertThat(authorization.get()).isEqualTo("Bearer first");
        Files.writeString(file, "second\n");
        assertThat(authorization.get()).isEqualTo("Bearer second");
        Files.writeString(file, "open\nsesame");
        assertThat(authorization.get()).isEqualTo("Bearer second");

        assertThatThrownBy(() -> RegistrySettings.authorization(file, Map.of()))
                .hasMessageContaining("one line")
                .hasMessageNotContaining("sesame");
    }

    @ParameterizedTest
    @ValueSource(strings = {"registry:8081", "ftp://registry", "http://gc:sesame@registry", "http://a,http://b"})
    void refusesWhatIsNotOnePlainUrl(String text) {
        assertThat(RegistrySettings.url(text)).isNull();
    }
}
