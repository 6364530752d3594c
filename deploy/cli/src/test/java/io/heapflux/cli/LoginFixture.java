package io.heapflux.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.spi.ToolProvider;

/** For the checks of the archive and the image: serves a {@link SecureBroker} for five minutes. */
final class LoginFixture {
    private LoginFixture() {}

    /** Fills a folder with plug-ins/login.jar, plug-in.properties and, last of all, oauth.properties. */
    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectories(Path.of(args[0]));
        Path classes = Path.of(PlugInLogin.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path jar = Files.createDirectories(folder.resolve("plug-ins")).resolve("login.jar");
        String entry = PlugInLogin.class.getName().replace('.', '/') + ".class";
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), entry);
        try (SecureBroker broker = new SecureBroker(folder)) {
            Files.move(broker.plugInFile(), folder.resolve("plug-in.properties"));
            Files.move(broker.oauthFile("admin-secret"), folder.resolve("oauth.properties"));
            Thread.sleep(Duration.ofMinutes(5).toMillis());
        }
    }
}
