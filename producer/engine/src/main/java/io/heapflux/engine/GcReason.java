package io.heapflux.engine;

/** Why a collection runs. */
public enum GcReason {
    ALLOCATION_LIMIT("Memory reach limit"),
    ALLOCATION_FAILED("Allocate object failed"),
    IDLE("Idle time task"),
    SWITCH_BACKGROUND("Switch to background"),
    EXTERNAL_TRIGGER("Externally triggered"),
    HINT("Trigger by hint");

    private final String cause;

    GcReason(String cause) {
        this.cause = cause;
    }

    /** Ark's words for it, which events carry as the cause. */
    public String cause() {
        return cause;
    }
}
