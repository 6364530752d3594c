package io.heapflux.schemas.wire;

/** The schema registry gave no usable answer. That says nothing about the record at hand, so read it again later. */
public final class RegistryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean outage;

    public RegistryException(String message, boolean outage) {
        super(message);
        this.outage = outage;
    }

    /** Returns false for what looks like a wrong setting: a refusal by a registry that has never accepted a request. */
    public boolean isOutage() {
        return outage;
    }
}
