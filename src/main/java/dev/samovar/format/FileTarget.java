package dev.samovar.format;

import dev.samovar.flow.Publication;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Target;

/** A target that writes files. A format writes one stream of bytes; staging and {@link WriteOptions} are done for it. */
public interface FileTarget extends Target {
    String path();

    WriteOptions options();

    /** Whether it adds to the end of a file that is there. */
    default boolean appends() {
        return false;
    }

    /** Writes a whole file, or what is to be added to one, and leaves the stream open. Returns the rows written. */
    long write(Rows rows, Output output, Stage stage);

    @Override
    default long write(Rows rows, Stage stage) {
        return FileWriting.write(this, rows, stage);
    }

    @Override
    default boolean overwrites() {
        return !appends();
    }

    default Publication.Mode mode() {
        if (appends()) {
            return Publication.Mode.APPEND;
        }
        return options().overwrite() ? Publication.Mode.OVERWRITE : Publication.Mode.REPLACE;
    }
}
