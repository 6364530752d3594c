package io.heapflux.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * Ends a long-running command at once when a thread dies or memory runs out. Without the thread it would look alive and
 * do a part of its work, whereas a restart redoes all that was not committed.
 */
public final class Fatal {
    public static final String OUT_OF_MEMORY = "out of memory. Give Java more, as with JAVA_OPTS=-Xmx2g";

    private static final int STATUS = 1;
    private static final int MAX_CAUSES = 20;
    private static final int RESERVE_BYTES = 1 << 20;

    private static volatile boolean watching;
    private static volatile boolean watchingAdminClients;

    @SuppressWarnings("UnusedVariable") // It is let go to make room for the last message.
    private static volatile byte @Nullable [] reserve;

    /** For when there is no room even so. */
    private static volatile byte[] lastResort = new byte[0];

    private Fatal() {}

    public static void watchThreads() {
        reserve = new byte[RESERVE_BYTES];
        String line = Log.isJson()
                ? "{\"level\":\"error\",\"logger\":\"heapflux\",\"message\":\"" + OUT_OF_MEMORY + "\"}"
                : "heapflux: " + OUT_OF_MEMORY;
        lastResort = (line + System.lineSeparator()).getBytes(UTF_8);
        // Loads what ending takes, while that is still possible.
        ranOutOfMemory(new OutOfMemoryError());
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> end(error));
        watching = true;
    }

    /**
     * To be called once Kafka has answered. Before that an admin client may take a TLS port's answer for a huge size and
     * die of it, which its caller explains better.
     */
    public static void watchAdminClients() {
        watchingAdminClients = true;
    }

    /** Libraries catch what ends their threads, and only log it. */
    static void inspect(String logger, @Nullable Throwable error) {
        if (watching
                && error != null
                && (ranOutOfMemory(error) || logger.endsWith(".KafkaThread"))
                && (watchingAdminClients
                        || !Thread.currentThread().getName().startsWith("kafka-admin-client-thread"))) {
            end(error);
        }
    }

    private static boolean ranOutOfMemory(Throwable error) {
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }

    /** Does not return. Shutdown hooks are left out, as they might wait for the dead thread. */
    private static synchronized void end(Throwable error) {
        reserve = null;
        try {
            Log.tell(
                    Log.Level.error,
                    ranOutOfMemory(error)
                            ? OUT_OF_MEMORY
                            : "stopping, because the thread "
                                    + Thread.currentThread().getName() + " died: " + error,
                    Log.libraryLevel() == Log.Level.off ? null : error);
        } catch (OutOfMemoryError noRoomForWords) {
            Log.writeRaw(lastResort);
        } finally {
            Runtime.getRuntime().halt(STATUS);
        }
    }
}
