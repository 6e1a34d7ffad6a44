package dev.samovar.engine;

import dev.samovar.flow.StreamName;
import dev.samovar.spec.Doc;
import org.jspecify.annotations.Nullable;

/** A step's own {@code on-error}. */
public record Diversion(
        @Doc("The stream that takes the step's bad rows, as they came in.")
        StreamName stream,

        @Doc("A column to add there, for what is wrong with the row.") @Nullable
        String reason,

        @Doc("A column to add there, for the name of the column at fault.") @Nullable
        String column) {}
