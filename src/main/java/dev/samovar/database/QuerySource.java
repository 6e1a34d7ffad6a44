package dev.samovar.database;

import dev.samovar.database.incremental.Incremental;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Verbatim;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads the result of an SQL query, as it streams in.",
        example = "{query: \"select * from orders where placed >= :since\", db: shop}",
        details =
                "A `:name` is a parameter of the route. It is bound as a value, and never pasted into the SQL. The query"
                        + " runs in a transaction that is rolled back.")
public record QuerySource(
        @Doc("The query, in the database's own SQL.") @Verbatim @NotEmpty
        String query,

        @Doc(DatabaseName.DOC) @Default(Connections.LOCAL) DatabaseName db,
        @Doc(Result.NULLS_DOC) @Default("[]") List<String> nulls,
        @Doc(Incremental.DOC) @Nullable Incremental incremental)
        implements Source {

    @Override
    public Rows open(Stage stage) {
        Database database = db.in(stage.run());
        Select select = Select.of(query, stage.run().parameters(), database.dialect(), stage.place());
        return incremental == null
                ? Result.of(database, "the query", select, nulls, stage.place()).rows(stage)
                : incremental.ofQuery(database, select, nulls, stage);
    }

    @Override
    public boolean passesRowsOnce() {
        return incremental != null;
    }
}
