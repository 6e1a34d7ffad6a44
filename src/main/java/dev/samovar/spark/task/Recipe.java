package dev.samovar.spark.task;

import dev.samovar.data.PackedRows;
import dev.samovar.data.Schema;
import dev.samovar.database.KeyRange;
import dev.samovar.database.TableSource;
import dev.samovar.flow.Rows;
import dev.samovar.format.FileReading;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a task comes by its rows. The rows of all partitions, one after another, are those of the local engine. */
@FunctionalInterface
public interface Recipe extends Serializable {
    Rows rows(TaskRun run);

    /** Reads the pieces that each partition has of a source's files. */
    static Recipe read(Role role, Heads cells, String firstFile, List<List<Piece>> pieces) {
        return run -> {
            TaskStage stage = new TaskStage(run, role);
            List<Input> inputs = pieces.get(run.partition()).stream()
                    .map(piece -> piece.input(run))
                    .toList();
            FileReading reading = new FileReading(run.script.at(role.address(), FileSource.class), inputs, stage);
            return stage.counted(reading.rowsLike(new FileReading.Model(cells.schema(run), firstFile)));
        };
    }

    /** Reads each partition's range of a table, which the run knows by the number {@code source}. */
    static Recipe read(Role role, int source, List<KeyRange> ranges) {
        return run -> {
            TaskStage stage = new TaskStage(run, role);
            KeyRange range = ranges.get(run.partition());
            run.knowSource(range.label(), source);
            return stage.counted(range.read(run.script.at(role.address(), TableSource.class), stage));
        };
    }

    static Recipe empty(Heads heads) {
        return run -> Rows.of(heads.schema(run), List.of());
    }

    /** The parcels that the task is fed, as they come. */
    static Recipe fed(Heads heads) {
        return run -> Parcel.rows(run.feed(0), heads.schema(run), run);
    }

    /** Parcels that every task has. */
    static <S extends Supplier<Iterator<Parcel>> & Serializable> Recipe whole(Heads heads, S parcels) {
        return run -> Parcel.rows(parcels.get(), heads.schema(run), run);
    }

    /** The rows that {@link Dealing} has brought together, on a {@link Detour}. */
    static Recipe dealt(Heads heads, int input) {
        return run -> {
            Schema schema = heads.schema(run);
            PackedRows packing = run.packing(schema);
            Iterator<Parcel> parcels = run.feed(input);
            return new Rows(schema, () -> {
                Parcel parcel = parcels.hasNext() ? parcels.next() : null;
                return parcel == null ? null : Rows.ready(run.detour.enter(parcel.unpack(packing), parcel.numbers()));
            });
        };
    }

    /** The rows that {@link Homecoming#send} has sent back, in their order. */
    static Recipe returned(Heads heads) {
        return run -> Parcel.rows(new Homecoming(run.feed(0)), heads.schema(run), run);
    }

    /** These rows, counted for a stage that changes nothing. */
    default Recipe counted(Role role) {
        return run -> new TaskStage(run, role).counted(rows(run));
    }

    /**
     * These rows after a step, or those that it sends down a branch.
     *
     * @param rowsBefore for each partition, or empty where the step does not ask
     */
    default Recipe then(Role role, List<Recipe> further, long[] rowsBefore, @Nullable String branch) {
        return run -> new TaskStage(run, role)
                .apply(
                        rows(run),
                        further.stream().map(source -> source.rows(run)).toList(),
                        rowsBefore.length == 0 ? 0 : rowsBefore[run.partition()],
                        branch);
    }
}
