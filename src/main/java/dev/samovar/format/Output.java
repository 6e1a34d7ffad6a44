package dev.samovar.format;

import dev.samovar.problem.Failure;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a format writes.
 *
 * @param name as messages show it
 * @param stream not buffered
 * @param continued what is in the file already, if these bytes will be added to one that is not empty
 * @param follows whether they will come after those that the same target writes for earlier rows
 */
public record Output(
        String name, OutputStream stream, @Nullable Input continued, boolean follows) {
    public Output(String name, OutputStream stream, @Nullable Input continued) {
        this(name, stream, continued, false);
    }

    /** The failure for an exception from writing. */
    public Failure unwritable(IOException cause) {
        return Failure.cannot("write " + name, cause);
    }
}
