package dev.samovar.data;

import org.jspecify.annotations.Nullable;

/**
 * A copy of a {@link KeyTable} whose keys were made of one column, which finds a column's values without making their
 * {@link Keys}, and with fewer cache misses. It never changes, so any thread may use it.
 */
public sealed interface KeyIndex permits DenseKeys, ShortKeys {
    /** Null if the keys suit no index. */
    static @Nullable KeyIndex of(KeyTable table) {
        KeyIndex dense = DenseKeys.of(table);
        return dense != null ? dense : ShortKeys.of(table);
    }

    /** What the table's {@link KeyTable#find} gives; but null if there are decimals, which match by value. */
    int @Nullable [] find(Column column);
}
