package dev.samovar.format;

import dev.samovar.flow.Rows;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One table within a file.
 *
 * @param sheet its name, where a file can have several
 * @param rows asked for once, when its turn comes. A table that is wholly empty, without even a header, has no columns
 */
public record Table(@Nullable String sheet, Supplier<Rows> rows) {}
