package dev.samovar.database;

import dev.samovar.data.Batch;
import dev.samovar.data.ColumnName;
import dev.samovar.database.incremental.Incremental;
import dev.samovar.flow.KeyedSource;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads a table or a view, as it streams in.",
        example = "{table: orders, db: shop}",
        details = "Columns keep their types. The rows come in the database's own order; a `query` can set one.")
public record TableSource(
        @Doc("The table, or `schema.table`. Letter case counts only if it tells two tables apart.") @NotEmpty
        String table,

        @Doc(DatabaseName.DOC) @Default(Connections.LOCAL) DatabaseName db,
        @Doc(Result.NULLS_DOC) @Default("[]") List<String> nulls,
        @Doc(Incremental.DOC) @Nullable Incremental incremental,

        @Doc(
                "The table's primary key, of one integer column. The rows then come in its order, and on Spark the executors"
                        + " each read a range of it, in a transaction of their own.")
        @Nullable
        ColumnName splitBy)
        implements KeyedSource {

    private record Found(TableName name, Result result) {}

    public TableSource {
        if (incremental != null && splitBy != null) {
            throw new Mistake(splitBy.place(), "an incremental read cannot be split.", "Leave out  split-by");
        }
    }

    @Override
    public Rows open(Stage stage) {
        if (incremental != null) {
            Database database = db.in(stage.run());
            return incremental.ofTable(database, nameIn(database, stage.place()), nulls, stage);
        }
        Result result = find(stage.run(), stage.place()).result();
        if (splitBy == null) {
            return result.rows(stage);
        }
        String key = result.schema().field(result.schema().positionOf(splitBy)).name();
        String sorted = result.select().sql() + " order by "
                + result.database().dialect().quote(key);
        return result.rows(List.of(new Select(sorted, List.of())).iterator(), stage);
    }

    /** Its rows in ranges of {@code split-by}; the function says how many are wanted for so many rows. */
    public List<KeyRange> ranges(LongToIntFunction wanted, Stage stage) {
        return KeyRange.of(
                db.in(stage.run()),
                find(stage.run(), stage.place()).name(),
                Objects.requireNonNull(splitBy),
                wanted,
                stage.place());
    }

    private TableName nameIn(Database database, Place place) {
        return database.read(
                place,
                "find table " + table,
                connection -> new Catalogue(connection, database.dialect()).require(table, database, place));
    }

    private Found find(Run run, Place place) {
        return run.shared(this, Found.class, () -> {
            Database database = db.in(run);
            Dialect dialect = database.dialect();
            TableName name = nameIn(database, place);
            return new Found(name, Result.of(database, "table " + name, Select.all(name, dialect), nulls, run, place));
        });
    }

    @Override
    public int keysWorthFetching(List<String> columns, Run run) {
        if (incremental != null) {
            return 0;
        }
        Found found = find(run, db.place());
        return new KeyedFetch(found.result(), columns).worthwhileKeys(found.name(), db.place());
    }

    @Override
    public Source narrowedTo(List<String> columns, Batch keys) {
        return stage -> {
            Result result = find(stage.run(), stage.place()).result();
            return result.rows(new KeyedFetch(result, columns).selects(keys), stage);
        };
    }

    @Override
    public boolean passesRowsOnce() {
        return incremental != null;
    }
}
