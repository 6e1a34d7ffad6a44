package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * Keeps track of rows that a shuffle has brought together. Steps hand a row's origin on to what they make of it; so
 * for the time of the step the origin is an index here, which gives both the true origin and the row's number.
 */
final class Detour {
    /** Index 0 stands for a row that came from none, and so goes first. */
    private long[] places = new long[1];

    private long[] numbers = new long[1];
    private int size = 1;

    Batch enter(Batch batch, long[] rowNumbers) {
        if (size + batch.size() > places.length) {
            int room = Math.max(size + batch.size(), Math.addExact(size, size / 2));
            places = Arrays.copyOf(places, room);
            numbers = Arrays.copyOf(numbers, room);
        }
        System.arraycopy(rowNumbers, 0, numbers, size, batch.size());
        return moved(batch, place -> {
            places[size] = place;
            return size++;
        });
    }

    long numberOf(Batch batch, int row) {
        return numbers[(int) batch.origins().placeAt(row)];
    }

    /** The true origin, whether or not this task's rows are on a detour. */
    long placeOf(long origin) {
        return size == 1 ? origin : places[(int) origin];
    }

    Batch leave(Batch batch) {
        return moved(batch, this::placeOf);
    }

    private static Batch moved(Batch batch, LongUnaryOperator move) {
        return Batch.of(batch.size(), batch.columns(), batch.origins().moved(move));
    }
}
