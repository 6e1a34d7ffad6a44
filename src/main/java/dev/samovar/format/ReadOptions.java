package dev.samovar.format;

import dev.samovar.flow.Run;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that every file source has. */
public record ReadOptions(
        @Doc("The encoding of a text file, such as GB18030. It is never guessed. The default is the project's.")
        @Nullable
        Charset encoding,

        @Doc("Types to check on every row: a map from a name to a type or to `{type, format}`. Where there is no"
                + " header it names the columns, in the order of the file, and may be a list of names.")
        @Nullable
        DeclaredColumns columns,

        @Doc("Further spellings of a missing value, such as `[NA, \"?\"]`. An empty cell is always missing.")
        @Default("[]")
        List<String> nulls,

        @Doc("Whether to remove the spaces around each value.") @Default("false")
        boolean trim,

        @Doc("The decimal mark, `.` or `,`. It is needed only where no value proves it.") @Nullable
        String decimal,

        @Doc("The mark between thousands. It is needed only where no value proves it.") @Nullable
        String thousands,

        @Doc("Whether files may have different columns; those that a file lacks are null.") @Default("false")
        boolean ragged,

        @Doc("Adds columns that say where each row came from.") @Nullable
        Origin origin,

        @Doc("Which files of a `.zip` are read, as a pattern such as `2024/*.txt`. Without it, those whose ending is"
                + " of this format, or all if there is none.")
        @Nullable
        String entries,

        @Doc("A regular expression that the whole of a file's name must match for it to be read.") @Nullable
        NamePattern include,

        @Doc("The same, for it to be left out.") @Nullable NamePattern exclude,

        @Doc("Whether there may be no file. There are then no rows, with the declared `columns`.") @Default("false")
        boolean optional) {
    /** No option set. */
    public static final ReadOptions DEFAULT =
            new ReadOptions(null, null, List.of(), false, null, null, false, null, null, null, null, false);

    public ReadOptions {
        if (decimal != null && !decimal.equals(".") && !decimal.equals(",")) {
            throw new Mistake(Place.NOWHERE, "decimal must be \".\" or \",\".", "");
        }
        if (thousands != null && (!List.of(".", ",", " ", "'", "").contains(thousands) || thousands.equals(decimal))) {
            throw new Mistake(
                    Place.NOWHERE, "thousands must be \".\", \",\", \" \" or \"'\", and not the decimal mark.", "");
        }
    }

    /** The encoding that was given, or else the project's. */
    public Charset charset(Run run) {
        return encoding != null ? encoding : run.charset();
    }

    /** What is done to the cells before they get their declared types. */
    public ReadOptions untyped() {
        return new ReadOptions(encoding, null, nulls, trim, decimal, thousands, false, origin, null, null, null, false);
    }

    boolean wants(Path file) {
        return (include == null || include.matches(file)) && (exclude == null || !exclude.matches(file));
    }
}
