package io.heapflux.engine;

/** Why a collection runs. */
public enum GcReason {
    ALLOCATION_LIMIT("Memory reach limit", "Memory reach limit"),
    ALLOCATION_FAILED("Allocate object failed", "Other"),
    IDLE("Idle time task", "Idle time task"),
    IDLE_NATIVE("Idle time task by native", "Idle time task"),
    SWITCH_BACKGROUND("Switch to background", "Other"),
    EXTERNAL_TRIGGER("Externally triggered", "Externally triggered"),
    WORKER_DESTRUCTION("Worker Destruction", "Worker Destruction"),
    /** The program that runs on the heap asked for it. */
    SCRIPT("Trigger by JS", "Trigger by JS"),
    HINT("Trigger by hint", "Trigger by hint"),
    NATIVE_LIMIT("Native reach limit", "Native reach limit"),
    SHARED_LIMIT("Shared reach limit", "Shared reach limit"),
    /** A limit was passed while the application was sensitive, and now it no longer is. */
    EXIT_SENSITIVE("Memory reach limit", "Exit high sensitive");

    private final String cause;
    private final String markReason;

    GcReason(String cause, String markReason) {
        this.cause = cause;
        this.markReason = markReason;
    }

    /** Ark's words for it, which events carry as the cause. */
    public String cause() {
        return cause;
    }

    /** Ark's words for it as the reason for concurrent marking. */
    String markReason() {
        return markReason;
    }

    boolean isIdle() {
        return this == IDLE || this == IDLE_NATIVE;
    }
}
