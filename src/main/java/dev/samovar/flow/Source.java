package dev.samovar.flow;

import org.jspecify.annotations.Nullable;

/** A record of a source's options, and its reading. */
public interface Source {
    /**
     * Reads as much as it takes to know the columns, and returns the rows. Whatever it opens it hands to
     * {@link Run#closeLater}, since the rows may never be read to their end.
     */
    Rows open(Stage stage);

    /** The path or glob that it reads, which a {@code watch} trigger watches; null if it reads no files. */
    default @Nullable String files() {
        return null;
    }

    /** Whether a row that was delivered once is never delivered again. */
    default boolean passesRowsOnce() {
        return false;
    }
}
