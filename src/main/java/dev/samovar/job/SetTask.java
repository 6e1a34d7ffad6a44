package dev.samovar.job;

import dev.samovar.data.ColumnName;
import dev.samovar.database.Connections;
import dev.samovar.database.DatabaseName;
import dev.samovar.engine.PropertiesFile;
import dev.samovar.expression.Formula;
import dev.samovar.flow.Handover;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Verbatim;
import dev.samovar.state.Secrets;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Sets parameters, which later tasks and the routes that they run can use.",
        details =
                "The query comes first, then `values`, then `compute` in the order written. A query without rows gives"
                        + " nulls, and one with several is an error. A null is bound as null in this job's SQL, and is empty text elsewhere.",
        example = "set: {query: \"select max(id) from orders\", into: last_id}")
public record SetTask(
        @Doc("Parameters with their values.") @Default("{}") Map<String, @Nullable String> values,

        @Doc("Parameters with expressions, such as `date_add(today(), -1)`.") @Default("{}")
        Map<String, Formula> compute,

        @Doc("A query that gives one row.") @Verbatim @Nullable
        String query,

        @Doc("A parameter for each of the query's columns.") @Default("[]")
        List<String> into,

        @Doc(DatabaseName.DOC) @Default(Connections.LOCAL) DatabaseName db,

        @Doc("Parameters with columns of the first of the rows that a route has left with the target `job`.")
        @Default("{}")
        Map<String, ColumnName> row,

        @Doc("A file of `name=value` lines in Java's properties format. A `${name}` in a value is replaced.") @Nullable
        String file,

        @Doc("Up to which of the jobs that run this one they are set.") @Default("here")
        Handover.Reach reach,

        Place place)
        implements Task {
    public SetTask {
        if ((query == null) != into.isEmpty()
                || (query == null && values.isEmpty() && compute.isEmpty() && row.isEmpty() && file == null)) {
            throw new Mistake(place, "it takes values, compute, row, file, or a query with into.", "");
        }
    }

    @Override
    public void check(Rehearsal rehearsal) {
        try {
            if (query != null) {
                rehearsal.checkSql(db, query, place);
            }
        } finally {
            rehearsal.expect(into);
            rehearsal.expect(List.copyOf(row.keySet()));
            values.forEach(rehearsal.parameters()::set);
        }
        compute.forEach((name, formula) -> {
            rehearsal.parameters().scope().bind(formula);
            rehearsal.expect(List.of(name));
        });
    }

    @Override
    public void run(Context context) {
        Parameters parameters = context.parameters();
        BiConsumer<String, @Nullable String> set = (name, value) -> parameters.set(name, value, reach);
        parameters.ofFirstRow(row).forEach(set);
        if (file != null) {
            Map<String, String> lines = PropertiesFile.read(context.project().resolve(file), context.project());
            Map<String, String> known = new HashMap<>(context.request().parameters());
            known.putAll(lines);
            lines.forEach((name, value) -> {
                if (Secrets.isTelling(name)) {
                    context.project().secrets().add(name, value);
                }
                set.accept(name, parameters.paste(value, known));
            });
        }
        if (query != null) {
            List<List<@Nullable String>> rows = context.on(db, statements -> statements.query(query, 2));
            if (rows.size() > 1) {
                throw new Failure(
                        place, "the query gives more than one row.", "Narrow it, or go through them with  for-each");
            }
            named(into, rows.isEmpty() ? Collections.nCopies(into.size(), null) : rows.get(0))
                    .forEach(set);
        }
        values.forEach(set);
        compute.forEach((name, formula) -> set.accept(name, parameters.valueOf(formula)));
    }

    static Map<String, @Nullable String> named(List<String> names, List<@Nullable String> row) {
        if (names.size() != row.size()) {
            throw new Mistake(
                    Place.NOWHERE,
                    "there are " + Words.count(row.size(), "value") + " in a row, and "
                            + Words.count(names.size(), "name") + " for them.",
                    "Name one parameter for each column.");
        }
        Map<String, @Nullable String> named = new LinkedHashMap<>();
        for (int column = 0; column < names.size(); column++) {
            named.put(names.get(column), row.get(column));
        }
        return named;
    }
}
