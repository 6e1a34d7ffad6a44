package dev.samovar.database;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Type;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loads SQL Server by bulk copy, within the transaction and with every check that an insert would make. */
final class SqlServerLoader extends Loader {
    /** So few rows go by {@code insert}, whose errors say more. */
    private static final int FEW_ROWS = 64;

    private final boolean setsIdentity;

    SqlServerLoader(Load load) throws SQLException {
        super(load);
        List<String> identity = Sql.texts(
                load.connection(),
                "select name from sys.identity_columns where object_id = object_id(?)",
                load.quotedTable());
        setsIdentity = !Collections.disjoint(identity, TableColumn.namesOf(load.columns()));
    }

    @Override
    void insert(Chunk rows) throws SQLException {
        if (rows.size() >= FEW_ROWS) {
            copy(rows);
        } else if (!setsIdentity) {
            super.insert(rows);
        } else {
            // A connection can have this on for one table only.
            execute("set identity_insert " + load().quotedTable() + " on");
            try {
                super.insert(rows);
            } finally {
                execute("set identity_insert " + load().quotedTable() + " off");
            }
        }
    }

    private void copy(Chunk rows) throws SQLException {
        SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
        options.setCheckConstraints(true);
        options.setFireTriggers(true);
        options.setKeepIdentity(setsIdentity);
        options.setKeepNulls(true);
        options.setBulkCopyTimeout(0);
        try (SQLServerBulkCopy copy = new SQLServerBulkCopy(load().connection().unwrap(SQLServerConnection.class))) {
            copy.setBulkCopyOptions(options);
            copy.setDestinationTableName(load().quotedTable());
            for (int i = 0; i < load().columns().size(); i++) {
                copy.addColumnMapping(i + 1, load().columns().get(i).name());
            }
            copy.writeToServer(new BulkRows(load().columns(), rows.batches().iterator()));
        }
    }

    /** Dates and times go as text, which the server converts. Columns are counted from 1. */
    @SuppressWarnings("serial") // the driver's interface is Serializable, but nothing serialises it
    private static final class BulkRows implements ISQLServerBulkData {
        private static final int LONGEST_MOMENT = 50;

        private final List<TableColumn> columns;
        private final Iterator<Batch> batches;
        private Batch batch;
        private int row = -1;

        BulkRows(List<TableColumn> columns, Iterator<Batch> batches) {
            this.columns = columns;
            this.batches = batches;
            this.batch = batches.next();
        }

        @Override
        public Set<Integer> getColumnOrdinals() {
            return IntStream.rangeClosed(1, columns.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
        }

        @Override
        public String getColumnName(int column) {
            return columns.get(column - 1).name();
        }

        @Override
        public int getColumnType(int column) {
            Type type = columns.get(column - 1).type().type();
            return type.isText() ? Types.NVARCHAR : isTemporal(type) ? Types.VARCHAR : JdbcValues.jdbcType(type);
        }

        @Override
        public int getPrecision(int column) {
            SqlType type = columns.get(column - 1).type();
            return switch (type.type()) {
                case TEXT -> type.size() == 0 || type.size() > 2000 ? Integer.MAX_VALUE : 2 * type.size();
                case BINARY -> type.size() == 0 ? Integer.MAX_VALUE : type.size();
                case DECIMAL -> type.size();
                default -> isTemporal(type.type()) ? LONGEST_MOMENT : 0;
            };
        }

        @Override
        public int getScale(int column) {
            SqlType type = columns.get(column - 1).type();
            return type.type() == Type.DECIMAL ? type.scale() : 0;
        }

        @Override
        public boolean next() {
            if (++row == batch.size() && batches.hasNext()) {
                batch = batches.next();
                row = 0;
            }
            return row < batch.size();
        }

        @Override
        public @Nullable Object[] getRowData() {
            @Nullable Object[] values = new Object[columns.size()];
            for (int i = 0; i < values.length; i++) {
                Column column = batch.column(i);
                values[i] = isTemporal(column.type()) ? spelt(column) : column.get(row);
            }
            return values;
        }

        /** Only with a {@code T} does a {@code datetime} read the same in every language. */
        private @Nullable String spelt(Column column) {
            String text = column.text(row);
            return text == null ? null : text.replace(' ', 'T').replaceFirst("(\\.\\d{7})00", "$1");
        }

        private static boolean isTemporal(Type type) {
            return type.hasDate() || type == Type.TIME;
        }
    }
}
