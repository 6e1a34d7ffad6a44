package dev.samovar.spark.task;

import dev.samovar.problem.Place;
import java.io.Serializable;

/**
 * A stage as tasks know it.
 *
 * @param number under which they report its counts
 * @param address of its options in the {@link Script}
 * @param alone whether one task has all its rows
 */
public record Role(int number, int address, String name, Place place, boolean alone) implements Serializable {
    /** The same stage, with its rows in so many partitions. */
    public Role in(int partitions) {
        return new Role(number, address, name, place, partitions == 1);
    }
}
