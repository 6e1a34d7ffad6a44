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
 */
public record Output(
        String name, OutputStream stream, @Nullable Input continued) {
    /** The failure for an exception from writing. */
    public Failure unwritable(IOException cause) {
        return Failure.cannot("write " + name, cause);
    }
}
