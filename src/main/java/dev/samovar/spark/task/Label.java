package dev.samovar.spark.task;

import java.io.Serializable;

/** Where a shuffle takes a parcel: to a partition, in which parcels arrive by rank, and then as one sender sent them. */
public record Label(int partition, long rank, int sequence) implements Comparable<Label>, Serializable {
    @Override
    public int compareTo(Label other) {
        return rank != other.rank ? Long.compare(rank, other.rank) : Integer.compare(sequence, other.sequence);
    }
}
