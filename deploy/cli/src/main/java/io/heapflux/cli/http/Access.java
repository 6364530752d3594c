package io.heapflux.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where to listen, and who may read. Only a server on loopback may lack a token. */
public final class Access {
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?");

    private final String host;
    private final @Nullable String token;

    public Access(String host, @Nullable String token) {
        this.host = host;
        this.token = token;
    }

    String host() {
        return host;
    }

    /** A web page can reach loopback by pointing a name of its own at it. */
    static boolean namesLoopback(@Nullable String hostHeader) {
        return hostHeader != null && LOOPBACK_HOST.matcher(hostHeader).matches();
    }

    /** Takes the token as a bearer's, or as the password for which a browser asks. */
    boolean isAuthorised(@Nullable String authorization) {
        if (token == null || authorization == null) {
            return token == null;
        }
        String[] schemeAndValue = authorization.strip().split(" +", 2);
        String given = schemeAndValue.length == 2 ? schemeAndValue[1] : "";
        if (schemeAndValue[0].equalsIgnoreCase("Basic")) {
            try {
                String userAndPassword = new String(Base64.getDecoder().decode(given), UTF_8);
                given = userAndPassword.substring(userAndPassword.indexOf(':') + 1);
            } catch (IllegalArgumentException notBase64) {
                return false;
            }
        }
        return MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
