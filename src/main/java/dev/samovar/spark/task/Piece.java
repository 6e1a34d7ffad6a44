package dev.samovar.spark.task;

import dev.samovar.format.Input;
import dev.samovar.format.Inputs;
import dev.samovar.format.Locations;
import dev.samovar.format.Slice;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A file that a task reads, or a slice of one.
 *
 * @param source the number by which the run knows the file
 */
public record Piece(
        String path, String name, int source, @Nullable Slice slice) implements Serializable {
    Input input(TaskRun run) {
        run.knowSource(name, source);
        return Inputs.part(Locations.of(path), name, slice, run);
    }
}
