package io.heapflux.cli.log;

import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Libraries are silent unless asked: Kafka reports each retry, and what matters becomes one message of ours. */
final class NamedLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1L;

    private final Log.Level alwaysShown;

    NamedLogger(String name) {
        this.name = name;
        alwaysShown = name.startsWith("io.heapflux.") ? Log.Level.info : Log.Level.off;
    }

    private boolean shows(Log.Level level) {
        return level.compareTo(alwaysShown) <= 0 || level.compareTo(Log.libraryLevel()) <= 0;
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return shows(Log.Level.debug);
    }

    @Override
    public boolean isInfoEnabled() {
        return shows(Log.Level.info);
    }

    /** Warnings and errors are always taken, since {@link Fatal} must see them. */
    @Override
    public boolean isWarnEnabled() {
        return true;
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level, Marker marker, String pattern, Object[] arguments, Throwable error) {
        Fatal.inspect(name, error);
        Log.Level own = switch (level) {
            case ERROR -> Log.Level.error;
            case WARN -> Log.Level.warn;
            case INFO -> Log.Level.info;
            case DEBUG, TRACE -> Log.Level.debug;
        };
        if (shows(own)) {
            Log.write(own, name, String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments)), error);
        }
    }
}
