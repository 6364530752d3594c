package io.heapflux.readers.openj9;

import io.heapflux.readers.text.Keywords;

/** The attributes that are read. Thread names are not among them, since applications put their data there. */
enum Attribute {
    ID("id", Form.COUNT),
    CONTEXT_ID("contextid", Form.COUNT),
    TOTAL_ID("totalid", Form.COUNT),
    TIMESTAMP("timestamp", Form.TIME),
    TYPE("type", Form.TEXT),
    NEW_TYPE("newtype", Form.TEXT),
    REASON("reason", Form.TEXT),
    DETAILS("details", Form.TEXT),
    VERSION("version", Form.TEXT),
    NAME("name", Form.TEXT),
    VALUE("value", Form.TEXT),
    EVENT("event", Form.TEXT),
    QUANTUM_TYPE("quantumType", Form.TEXT),
    DURATION("durationms", Form.MILLIS),
    INTERVAL("intervalms", Form.MILLIS),
    TIME("timems", Form.MILLIS),
    USER_TIME("usertimems", Form.MILLIS),
    SYSTEM_TIME("systemtimems", Form.MILLIS),
    MEAN_TIME("meanTimeMs", Form.MILLIS),
    TOTAL_TIME("totalms", Form.MILLIS),
    ACCESS_TIME("exclusiveaccessms", Form.MILLIS),
    MARK("mark", Form.MILLIS),
    SWEEP("sweep", Form.MILLIS),
    COMPACT("compact", Form.MILLIS),
    /** Bytes in {@code mem}, but milliseconds in {@code timesms}. */
    TOTAL("total", Form.COUNT_OR_MILLIS),
    FREE("free", Form.COUNT),
    BYTES("bytes", Form.COUNT),
    ALLOCATED("totalBytes", Form.COUNT),
    DISCARDED("discardedBytes", Form.COUNT),
    TLH("tlh", Form.COUNT),
    NON_TLH("non-tlh", Form.COUNT),
    ARRAYLET_LEAF("arrayletleaf", Form.COUNT),
    QUANTUM_COUNT("quantumCount", Form.COUNT),
    MIN_BYTES("minBytes", Form.COUNT),
    MAX_BYTES("maxBytes", Form.COUNT),
    BYTES_BEFORE("bytesBefore", Form.COUNT),
    BYTES_AFTER("bytesAfter", Form.COUNT),
    FREE_BYTES("freebytes", Form.COUNT),
    TOTAL_BYTES("totalbytes", Form.COUNT),
    ALLOC_BYTES("allocbytes", Form.COUNT);

    enum Form {
        COUNT,
        MILLIS,
        COUNT_OR_MILLIS,
        TIME,
        TEXT
    }

    static final Keywords<Attribute> NAMES = names();

    final Form form;
    final String xmlName;

    Attribute(String xmlName, Form form) {
        this.xmlName = xmlName;
        this.form = form;
    }

    private static Keywords<Attribute> names() {
        Keywords<Attribute> names = new Keywords<>();
        for (Attribute attribute : values()) {
            names.add(attribute.xmlName, attribute);
        }
        return names;
    }
}
