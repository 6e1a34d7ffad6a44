package dev.samovar.database;

import java.util.Collection;
import java.util.List;

/** An index on whole columns, over all rows. A primary key is one too. */
public record Index(String name, List<String> columns, boolean unique, boolean primary) {
    /** Whether it finds rows by these columns. */
    boolean serves(Collection<String> key) {
        return key.contains(columns.get(0));
    }
}
