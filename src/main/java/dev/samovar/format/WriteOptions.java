package dev.samovar.format;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that every file target has. */
public record WriteOptions(
        @Doc("Writes one file for each value of this column, which stands in the file's name as `${value}`.") @Nullable
        ColumnName splitBy,

        @Doc(
                "Like `split-by`, but the column is not written, and its values go into the name as they are. They may hold folders, and so name any file.")
        @Nullable
        ColumnName pathFrom,

        @Doc("Under `trigger: watch`, whether an earlier file's result of the same name is replaced. Otherwise it"
                + " moves to `previous/`.")
        @Default("false")
        boolean overwrite,

        @Doc(
                "Writes a folder of files named `part-00000` and so on, whose names give the rows' order. On Spark they are"
                        + " written side by side. The folder replaces that of the run before.")
        @Default("false")
        boolean parts) {
    /** No option set. */
    public static final WriteOptions DEFAULT = new WriteOptions(null, null, false, false);

    /** Where a name takes the value of {@code split-by}. */
    public static final String VALUE = "${value}";

    /** Refuses {@code split-by} without a {@link #VALUE} in one of the target's names, and the reverse. */
    void check(List<String> names, Schema schema) {
        boolean named = names.stream().anyMatch(name -> name.contains(VALUE));
        if (pathFrom != null) {
            schema.positionOf(pathFrom);
            if (splitBy != null || !names.get(0).contains(VALUE)) {
                throw new Mistake(pathFrom.place(), "path-from needs " + VALUE + " in the path, and no split-by.", "");
            }
        } else if (splitBy == null && named) {
            throw new Mistake(Place.NOWHERE, VALUE + " has no value here.", "Name its column with  split-by: COLUMN");
        }
        if (splitBy != null && !named) {
            throw new Mistake(
                    splitBy.place(),
                    "split-by needs " + VALUE + " in the name, or all values would share one file.",
                    "Write a path such as  \"data-out/" + VALUE + ".csv\"");
        }
        if (splitBy != null) {
            schema.positionOf(splitBy);
        }
    }
}
