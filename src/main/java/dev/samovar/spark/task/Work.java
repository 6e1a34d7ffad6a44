package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import dev.samovar.data.PackedRows;
import dev.samovar.flow.Rows;
import dev.samovar.format.FileTarget;
import dev.samovar.format.FileWriting;
import dev.samovar.format.Locations;
import dev.samovar.problem.Failure;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** All that one task does, and the records that it hands to Spark. */
@FunctionalInterface
public interface Work<T> extends Serializable {
    Iterator<T> results(TaskRun run);

    /** A file that a task has written. Every attempt writes one of its own. */
    record Written(String name, long rows) implements Serializable {}

    static Work<Long> count(Recipe recipe) {
        return run -> {
            AtomicLong rows = new AtomicLong();
            recipe.rows(run).forEach(batch -> rows.addAndGet(batch.size()));
            return List.of(rows.get()).iterator();
        };
    }

    static Work<Parcel> pack(Recipe recipe) {
        return run -> {
            Rows rows = recipe.rows(run);
            PackedRows packing = run.packing(rows.schema());
            Iterator<Batch> batches = rows.iterator();
            return new Pulled<>() {
                @Override
                protected @Nullable Parcel pull() {
                    while (batches.hasNext()) {
                        Batch batch = batches.next();
                        if (batch.size() > 0) {
                            return Parcel.of(batch, packing);
                        }
                    }
                    return null;
                }
            };
        };
    }

    /** Writes a target's rows into a folder; {@code joined} says that the files will be put together as one. */
    static Work<Written> write(Recipe recipe, Role role, String folder, boolean joined) {
        return run -> {
            if (!Files.isDirectory(Locations.of(folder))) {
                throw new Failure(
                        role.place(),
                        "an executor cannot see the folder of this target.",
                        "Write to hdfs://, or to a folder that every machine has under the same path.");
            }
            TaskStage stage = new TaskStage(run, role);
            String name = run.partition() + "-" + java.util.UUID.randomUUID();
            long rows = FileWriting.writePart(
                    run.script.at(role.address(), FileTarget.class),
                    Locations.of(folder).resolve(name),
                    joined && run.partition() > 0,
                    recipe.rows(run),
                    stage);
            stage.wrote(rows);
            return List.of(new Written(name, rows)).iterator();
        };
    }
}
