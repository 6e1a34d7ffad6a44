package dev.samovar.database;

import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.spec.AtLeast;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Shorthand;
import dev.samovar.spec.Verbatim;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Runs an SQL query for each row, and adds the columns of its result.",
        example =
                "query: {sql: \"select rate from rates where currency = :currency and :day between since and until\"}",
        details =
                "A `:name` is a column of the row, or else a parameter of the route, and is bound as a value. A row comes"
                        + " out once for each row of its result. Where rows match by equal keys, `lookup` and `join` are much faster.")
public record QueryStep(
        @Doc("The query.") @Shorthand @Verbatim @NotEmpty String sql,
        @Doc(DatabaseName.DOC) @Default(Connections.LOCAL) DatabaseName db,

        @Doc("What becomes of a row whose result is empty: `left` gives it nulls, and `inner` drops it.")
        @Default("left")
        Keeping type,

        @Doc("The most rows of each result to take.") @AtLeast(1) @Nullable
        Integer limit)
        implements Step {

    /** Which rows are kept. */
    public enum Keeping {
        LEFT,
        INNER
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        Database database = db.in(stage.run());
        Sql scanned = Sql.scan(sql, database.dialect());
        RowParameters parameters =
                new RowParameters(scanned, input.schema(), new Schema(List.of()), database.dialect(), stage);
        Result result = Result.of(
                database, "the query", new Select(scanned.text(), parameters.samples()), List.of(), stage.place());
        Schema output = input.schema().plus(result.schema().fields());
        RowQueries queries = stage.run().closeLater(new RowQueries(this, result, stage));
        Transaction.of(database, stage).noteReader(queries::close);
        return input.expand(output, batch -> queries.tasksOf(batch, parameters.of(batch)))
                .atEnd(queries::close);
    }
}
