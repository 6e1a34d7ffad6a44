package dev.samovar.format;

import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import java.util.List;

/** A source that reads files. A format reads one file; globs, archives and the {@link ReadOptions} are done for it. */
public interface FileSource extends Source {
    @Override
    String files();

    ReadOptions options();

    /**
     * The tables of one file: one for most formats, and one for each chosen sheet of a workbook. It may be called again
     * for the same file, when a further pass must settle how numbers or dates are spelt.
     */
    List<Table> read(Input input, Stage stage);

    /** How finely the tasks of a cluster can share the files out. */
    enum Parting {
        /** One reader must have them all, as where a file has sheets. */
        NONE,
        FILES,
        /** A {@link Slice} must start and end between records. */
        RECORDS,
        /** A {@link Slice} may start and end anywhere. */
        BYTES
    }

    default Parting parting(Run run) {
        return Parting.NONE;
    }

    /** Whether even a file of no rows names its columns, so that one which names none is a failure. */
    default boolean namesItsColumns() {
        return true;
    }

    @Override
    default Rows open(Stage stage) {
        return open(Inputs.of(this, stage), stage);
    }

    /** Reads these inputs as one, in place of the files that the source names. */
    default Rows open(List<Input> inputs, Stage stage) {
        return new FileReading(this, inputs, stage).rows();
    }
}
