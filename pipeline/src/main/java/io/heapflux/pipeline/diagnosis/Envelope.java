package io.heapflux.pipeline.diagnosis;

/**
 * The lower envelope of the bytes in use after collections: points that rise in time and size, below which the heap has
 * never been since. Garbage that a later collection frees leaves no trace in it, and so the young collections between
 * two floors can show how the live bytes got from one to the other.
 */
final class Envelope {
    /** Points up to the latest floor, and those since. The limits are separate so that mere garbage cannot push out the former. */
    private static final int MOST_CONFIRMED = 9;

    private static final int MOST_PENDING = 5;
    private static final int FIELDS = 3;

    private final long[] points = new long[(MOST_CONFIRMED + MOST_PENDING + 1) * FIELDS];
    private int size;
    private int confirmed;

    /** @param peakBytes how high floors had been before this point */
    void add(long time, long bytes, long peakBytes, boolean isFloor) {
        while (size > 0 && bytes(size - 1) >= bytes) {
            size--;
        }
        confirmed = Math.min(confirmed, size);
        if (isFloor && confirmed > 0 && 2 * (bytes(confirmed - 1) - bytes(0)) >= bytes - bytes(0)) {
            dropPendingAbove(time, bytes);
        }
        points[size * FIELDS] = size == 0 ? time : Math.max(time, time(size - 1));
        points[size * FIELDS + 1] = bytes;
        points[size * FIELDS + 2] = peakBytes;
        size++;
        if (isFloor) {
            while (size > MOST_CONFIRMED) {
                dropFlattest(1);
            }
            confirmed = size;
        } else if (size - confirmed > MOST_PENDING) {
            dropFlattest(Math.max(1, confirmed));
        }
    }

    /**
     * Garbage lifts young collections to the next floor's level early, which would read as levelling off. So where earlier
     * floors already show most of the rise, the line from the last one to the new one is the better guess.
     */
    private void dropPendingAbove(long floorTime, long floorBytes) {
        int last = confirmed - 1;
        for (int i = size - 1; i > last; i--) {
            if ((bytes(i) - bytes(last)) * (double) (floorTime - time(last))
                    > (floorBytes - bytes(last)) * (double) (time(i) - time(last))) {
                drop(i);
            }
        }
    }

    /** Drops the point that is nearest to the line between its neighbours. Where the line is straight, that keeps them evenly spread. */
    private void dropFlattest(int from) {
        int flattest = from;
        double least = Double.MAX_VALUE;
        for (int i = from; i < size - 1; i++) {
            double width = (double) (time(i + 1) - time(i - 1));
            double height = (double) (bytes(i + 1) - bytes(i - 1));
            double area =
                    Math.abs(width * (bytes(i) - bytes(i - 1)) - height * (time(i) - time(i - 1))) + width * height / 8;
            if (area < least) {
                least = area;
                flattest = i;
            }
        }
        drop(flattest);
    }

    private void drop(int point) {
        size--;
        System.arraycopy(points, (point + 1) * FIELDS, points, point * FIELDS, (size - point) * FIELDS);
    }

    int size() {
        return size;
    }

    int confirmed() {
        return confirmed;
    }

    long time(int point) {
        return points[point * FIELDS];
    }

    long bytes(int point) {
        return points[point * FIELDS + 1];
    }

    long peakBytes(int point) {
        return points[point * FIELDS + 2];
    }

    /** Returns the bytes on the line through the points, and those of the last point from then on. */
    double bytesAt(double time) {
        for (int i = 1; i < size; i++) {
            if (time(i) > time) {
                return bytes(i - 1) + (bytes(i) - bytes(i - 1)) * (time - time(i - 1)) / (time(i) - time(i - 1));
            }
        }
        return (double) bytes(size - 1);
    }

    void clear() {
        size = 0;
        confirmed = 0;
    }

    void keep(Slots slots) {
        size = slots.keep(size);
        confirmed = slots.keep(confirmed);
        slots.keep(points, size * FIELDS);
    }
}
