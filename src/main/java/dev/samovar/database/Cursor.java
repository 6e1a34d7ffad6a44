package dev.samovar.database;

import dev.samovar.data.Column;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that is being read, a batch at a time. */
public interface Cursor {
    /** About as many bytes as a batch should hold. */
    int BATCH_BYTES = 2 << 20;

    /** Rows that have been fetched, and can be made into columns on any thread. */
    interface Fetched {
        int size();

        List<Column> columns(Faults faults);
    }

    /** Takes the values that cannot be read; the column has null in their place. */
    @FunctionalInterface
    interface Faults {
        void take(int row, int column, String spelling);
    }

    /** Null at the end. */
    @Nullable
    Fetched fetch() throws SQLException;
}
