package io.heapflux.cli;

import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.callback.CallbackHandler;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** A login module that is in none of heapflux's jars. Like a cloud's own, it finds the credentials by itself. */
public final class PlugInLogin extends PlainLoginModule {
    @Override
    public void initialize(Subject subject, CallbackHandler handler, Map<String, ?> shared, Map<String, ?> options) {
        super.initialize(subject, handler, shared, Map.of("username", "admin", "password", "admin-secret"));
    }
}
