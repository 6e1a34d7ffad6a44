package dev.samovar.spark;

import dev.samovar.spark.task.Parcel;
import dev.samovar.spark.task.Recipe;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * The stages between one shuffle and the next, which each task runs together.
 *
 * @param feeds the parcels that the recipe reads: none for files, and two for the sides of a join
 * @param bytes a guess at the size of the rows
 */
record Segment(List<JavaRDD<Parcel>> feeds, int partitions, Recipe recipe, long bytes) {
    Segment with(Recipe longer) {
        return new Segment(feeds, partitions, longer, bytes);
    }
}
