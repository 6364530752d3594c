package io.heapflux.cli;

import io.heapflux.broker.EmbeddedBroker;
import io.heapflux.cli.kafka.Connection;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.testcontainers.kafka.KafkaContainer;

/** Gives each test that asks for a {@link Connection} its own topics on one real broker, embedded or in a container. */
final class SharedBroker implements ParameterResolver {
    private static final AtomicInteger PREFIXES = new AtomicInteger();

    private record Running(String bootstrap, Closeable stop) implements AutoCloseable {
        static Running start() {
            if (System.getProperty(Containers.KAFKA_IMAGE) != null) {
                KafkaContainer kafka = Containers.startKafka();
                return new Running(kafka.getBootstrapServers(), kafka::stop);
            }
            try {
                Path folder = Files.createTempDirectory("heapflux-test-");
                EmbeddedBroker broker = EmbeddedBroker.start(0, folder);
                return new Running(broker.bootstrap(), () -> {
                    broker.close();
                    PathUtils.deleteDirectory(folder);
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() throws IOException {
            stop.close();
        }
    }

    static String bootstrap(Connection kafka) {
        return kafka.properties().get("bootstrap.servers");
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Connection.class;
    }

    @Override
    public Connection resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Running running = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Running.class, type -> Running.start(), Running.class);
        try {
            return Connection.open(running.bootstrap, "test" + PREFIXES.incrementAndGet() + ".", 3);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
