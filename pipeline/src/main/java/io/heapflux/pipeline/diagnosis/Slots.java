package io.heapflux.pipeline.diagnosis;

import java.util.ArrayList;
import java.util.List;

/** Saves numbers or gives them back, so that one method, written as {@code x = slots.keep(x)}, serves for both. */
final class Slots {
    private final List<Long> values;
    private final boolean saving;
    private int next;

    Slots() {
        values = new ArrayList<>();
        saving = true;
    }

    Slots(List<Long> saved) {
        values = saved;
        saving = false;
    }

    /** A number that an older checkpoint lacks keeps its first value. */
    long keep(long value) {
        if (saving) {
            values.add(value);
            return value;
        }
        return next < values.size() ? values.get(next++) : value;
    }

    int keep(int value) {
        return (int) keep((long) value);
    }

    double keep(double value) {
        return Double.longBitsToDouble(keep(Double.doubleToLongBits(value)));
    }

    boolean keep(boolean value) {
        return keep(value ? 1 : 0) != 0;
    }

    void keep(long[] array, int length) {
        for (int i = 0; i < length; i++) {
            array[i] = keep(array[i]);
        }
    }

    List<Long> values() {
        return values;
    }
}
