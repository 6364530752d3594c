package io.heapflux.cli;

import static java.util.Map.entry;
import static org.awaitility.Awaitility.await;

import io.heapflux.broker.EmbeddedBroker;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler;
import org.jose4j.lang.JoseException;

/** A broker with SASL over TLS and an authorizer. Of its users only admin has rights from the start. */
final class SecureBroker implements AutoCloseable {
    private static final String STORE_PASSWORD = "store-secret";
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";
    private static final String OAUTH_LOGIN = OAuthBearerLoginModule.class.getName() + " required;";
    private static final String OAUTH = "listener.name.sasl_ssl.oauthbearer.sasl.";

    private final Path folder;
    private final Path keystore;
    private final EmbeddedBroker broker;
    private final TokenEndpoint tokens;
    private final Admin admin;

    SecureBroker(Path folder) throws IOException, InterruptedException, JoseException {
        this.folder = folder;
        tokens = new TokenEndpoint();
        System.setProperty("org.apache.kafka.sasl.oauthbearer.allowed.urls", tokens.url("/keys"));
        keystore = folder.resolve("broker.p12");
        makeKeystore();
        String listener = "SASL_SSL://127.0.0.1:${port}";
        String users = " user_admin=\"admin-secret\" user_worker=\"worker-secret\" user_heap=\"heap-secret\";";
        broker = EmbeddedBroker.start(
                0,
                folder.resolve("data"),
                Map.ofEntries(
                        entry("listeners", listener + ",CONTROLLER://127.0.0.1:${controllerPort}"),
                        entry("advertised.listeners", listener),
                        entry("listener.security.protocol.map", "SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT"),
                        entry("inter.broker.listener.name", "SASL_SSL"),
                        entry("sasl.enabled.mechanisms", "PLAIN,OAUTHBEARER"),
                        entry(OAUTH + "jaas.config", OAUTH_LOGIN.replace(";", " unsecuredLoginStringClaim_sub=none;")),
                        entry(
                                OAUTH + "server.callback.handler.class",
                                OAuthBearerValidatorCallbackHandler.class.getName()),
                        entry("sasl.oauthbearer.jwks.endpoint.url", tokens.url("/keys")),
                        entry("sasl.oauthbearer.expected.issuer", TokenEndpoint.ISSUER),
                        entry("sasl.oauthbearer.expected.audience", TokenEndpoint.AUDIENCE),
                        entry("sasl.mechanism.inter.broker.protocol", "PLAIN"),
                        entry(
                                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                                jaas("admin", "admin-secret").replace(";", users)),
                        entry("ssl.keystore.location", keystore.toString()),
                        entry("ssl.keystore.password", STORE_PASSWORD),
                        entry("ssl.truststore.location", keystore.toString()),
                        entry("ssl.truststore.password", STORE_PASSWORD),
                        entry("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer"),
                        // The broker reaches its own controller without a login.
                        entry("super.users", "User:admin;User:ANONYMOUS")));
        admin = Admin.create(new HashMap<String, Object>(propertiesOf("admin")));
    }

    private void makeKeystore() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(Cli.JAVA).resolveSibling("keytool").toString());
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-keystore", keystore.toString(), "-storepass", STORE_PASSWORD));
        Path log = folder.resolve("keytool.txt");
        int status = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        if (status != 0) {
            throw new IOException(Files.readString(log));
        }
    }

    static String jaas(String user, String password) {
        return LOGIN + " username=\"" + user + "\" password=\"" + password + "\";";
    }

    String bootstrap() {
        return broker.bootstrap();
    }

    Admin admin() {
        return admin;
    }

    Map<String, String> propertiesOf(String user) {
        return Map.of(
                "bootstrap.servers",
                bootstrap(),
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                jaas(user, user + "-secret"),
                "ssl.truststore.location",
                keystore.toString(),
                "ssl.truststore.password",
                STORE_PASSWORD);
    }

    Path fileOf(String user, String... leftOut) throws IOException {
        Map<String, String> values = new HashMap<>(propertiesOf(user));
        List.of(leftOut).forEach(values::remove);
        return write(values);
    }

    /** Logs in with a token, as in the manual. */
    Path oauthFile(String secret) throws IOException {
        Map<String, String> values = new HashMap<>(propertiesOf("admin"));
        values.put("sasl.mechanism", "OAUTHBEARER");
        values.put("sasl.jaas.config", OAUTH_LOGIN);
        values.put("sasl.login.callback.handler.class", OAuthBearerLoginCallbackHandler.class.getName());
        values.put("sasl.oauthbearer.token.endpoint.url", tokens.url("/token"));
        values.put("sasl.oauthbearer.client.credentials.client.id", "admin");
        values.put("sasl.oauthbearer.client.credentials.client.secret", secret);
        return write(values);
    }

    Path plugInFile() throws IOException {
        Map<String, String> values = new HashMap<>(propertiesOf("admin"));
        values.put("sasl.jaas.config", PlugInLogin.class.getName() + " required;");
        return write(values);
    }

    private Path write(Map<String, String> values) throws IOException {
        Properties properties = new Properties();
        properties.putAll(values);
        Path file = Files.createTempFile(folder, "client", ".properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            properties.store(out, null);
        }
        return file;
    }

    /** Returns once the broker applies the right, on all names that begin so. */
    void allow(String user, AclOperation operation, ResourceType type, String prefix) throws Exception {
        AclBinding right = new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
        admin.createAcls(List.of(right)).all().get();
        await().pollInterval(Duration.ofMillis(10))
                .until(() ->
                        !admin.describeAcls(right.toFilter()).values().get().isEmpty());
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        broker.close();
        tokens.close();
    }
}
