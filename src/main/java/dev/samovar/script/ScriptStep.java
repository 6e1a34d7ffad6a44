package dev.samovar.script;

import dev.samovar.data.ColumnName;
import dev.samovar.database.DatabaseName;
import dev.samovar.expression.Declaration;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.spec.Shorthand;
import dev.samovar.spec.Verbatim;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Runs JavaScript for each row, in order, and makes columns of its variables.",
        details = """
                Each column is a variable, and `row["unit price"]` reaches those with other names. Dates are `Date`s in \
                the project's zone, and a number that JavaScript cannot hold exactly comes as text. `params` has the \
                route's parameters. Variables other than columns keep their values from row to row.

                `drop()` drops the row, `emit()` adds one with the present values of the variables, `log(text)` tells \
                the user, and `throw` makes a row error. A script reaches no file, network or Java class unless \
                samovar.yaml has `java-in-scripts: true`. Expressions are exact and many times faster, so use `set` \
                where it is enough.""",
        example = "script: {code: \"words = text.split(/\\\\s+/).length\", set: {words: integer}}")
public record ScriptStep(
        @Doc("What to run for each row.") @Shorthand @Verbatim @NotEmpty
        String code,

        @Doc("The columns that it sets, each with its type. One that is there is replaced.") @Default("{}")
        Map<ColumnName, Output> set,

        @Doc("What to run before the first row.") @Verbatim @Default("''")
        String start,

        @Doc("What to run after the last row, if there was one.") @Verbatim @Default("''")
        String end,

        @Doc("With `kettle`, values and built-in functions are those of Kettle's JavaScript step; with"
                + " `kettle-compatible`, those of its compatibility mode.")
        @Default("plain")
        Dialect dialect,

        @Doc("What Kettle's `getVariable` gives, besides the parameters.") @Default("{}")
        Map<String, String> variables,

        @Doc("The connections that Kettle's `fireToDB` may query, by the names that the script uses.") @Default("{}")
        Map<String, DatabaseName> connections,

        Place place)
        implements Step {
    /** The kind of JavaScript. */
    public enum Dialect {
        PLAIN,
        KETTLE,
        KETTLE_COMPATIBLE
    }

    /** A column that a script sets. */
    @Doc("a type such as integer, or a mapping with type and from")
    public record Output(
            @Doc("Its type.") @Shorthand Declaration type,

            @Doc("The variable that holds its value; by default the one of its name.") @Nullable
            String from) {}

    public ScriptStep {
        Code.parse("start", start, dialect, place);
        Code.parse("code", code, dialect, place);
        Code.parse("end", end, dialect, place);
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        Execution execution = new Execution(this, input.schema(), stage);
        Rows rows = input.inOrder(
                execution.output(), (batch, ledger) -> batch, (batch, same, ledger) -> execution.apply(batch, ledger));
        Iterator<Rows.Task> last = List.<Rows.Task>of(execution::finish).iterator();
        return end.isBlank()
                ? rows
                : rows.then(() -> new Rows(rows.schema(), () -> last.hasNext() ? last.next() : null));
    }
}
