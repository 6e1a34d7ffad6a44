package dev.samovar.database;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Loads SQLite. A key without an index has one while the rows are written, or each of them would read the table. */
final class SqliteLoader extends Loader {
    private static final int VALUES_PER_INSERT = 512;

    private final @Nullable String helpingIndex;

    SqliteLoader(Load load) throws SQLException {
        super(load);
        boolean isTable = load.dialect()
                .tables(load.connection(), "", false)
                .contains(load.table().name());
        if (load.key().length > 0 && isTable && !load.keyIsIndexed()) {
            helpingIndex = load.dialect()
                    .quote("samovar " + load.table().name() + " " + load.stage().name());
            execute("create index " + helpingIndex + " on " + load.quotedTable() + " ("
                    + load.dialect().quote(load.keyNames()) + ")");
        } else {
            helpingIndex = null;
        }
    }

    @Override
    int rowsPerInsert() {
        return VALUES_PER_INSERT / load().columns().size();
    }

    @Override
    void finish() throws SQLException {
        super.finish();
        if (helpingIndex != null) {
            execute("drop index " + helpingIndex);
        }
    }
}
