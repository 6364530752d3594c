package io.heapflux.engine.memory;

import java.util.Arrays;

/** A growing stack of ints. Tracing uses it in place of recursion, so a long list cannot overflow the host's stack. */
public final class IntStack {
    private int[] items = new int[256];
    private int size;

    public void push(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
    }

    public int pop() {
        return items[--size];
    }

    public int get(int index) {
        return items[index];
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }
}
