package dev.samovar.database.incremental;

import dev.samovar.data.ColumnName;
import dev.samovar.database.Database;
import dev.samovar.database.Select;
import dev.samovar.database.TableName;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Shorthand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The option that makes a table or a query deliver each new or changed row once. */
public record Incremental(
        @Doc("The cursor: a column that gets the time of each change to its row, or a rising id.") @Shorthand
        ColumnName column,

        @Doc("How late a commit may be: a duration, by default `10m`, or for ids a number, by default 1000.") @Nullable
        Overlap overlap,

        @Doc("Until there is a watermark, only rows after this time or id are read. By default all are.") @Nullable
        String after) {
    public static final String DOC = "Delivers only the rows that are new or changed since the last run.";

    public Rows ofTable(Database database, TableName name, List<String> nulls, Stage stage) {
        Select table = new Select(database.dialect().quote(name), List.of());
        return new Increment(this, database, "table " + name, table, stage).rows(nulls);
    }

    public Rows ofQuery(Database database, Select query, List<String> nulls, Stage stage) {
        Select derived = new Select("(" + query.sql() + "\n) samovar_query", query.values());
        return new Increment(this, database, "the query", derived, stage).rows(nulls);
    }
}
