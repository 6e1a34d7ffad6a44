package dev.samovar.kettle.steps;

import dev.samovar.kettle.Fields;
import dev.samovar.kettle.Form;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.Template;
import dev.samovar.kettle.Xml;
import java.util.ArrayList;
import java.util.List;

/** Steps that run SQL of their own. */
final class Statements {
    private Statements() {}

    static void call(KettleStep step, Template statement, Form more) {
        step.input()
                .add(
                        "call",
                        SqlText.option("sql", statement)
                                .and("db", step.connection())
                                .andAll(more));
    }

    static void script(KettleStep step) {
        Xml options = step.options();
        options.ignore("set_params", "quoteString");
        step.errorCode("ExecSQL001");
        Refusal.when(
                !options.text("insert_field", "update_field", "delete_field", "read_field")
                        .isEmpty(),
                "a field for the count of rows");
        SqlText sql = new SqlText(step);
        String text = options.text("sql");
        boolean eachRow = options.flag("execute_each_row");
        List<Xml> arguments = options.all("arguments/argument");
        if (!eachRow) {
            step.source(Form.of("generate", 1), Fields.of(List.of()));
        } else if (!arguments.isEmpty()) {
            text = sql.withParameters(text, !options.flag("set_params"), position -> {
                if (position >= arguments.size()) {
                    throw new Refusal("the SQL has more parameters than are listed");
                }
                return SqlText.parameter(arguments.get(position).text("name"));
            });
        }
        boolean several = !options.flag("single_statement") && text.strip().matches("(?s).*;.*[^;\\s].*");
        call(step, sql.written(text, options.flag("replace_variables")), new Form().andIf(several, "script", true));
        if (!eachRow) {
            step.runFirst();
        }
    }

    static void procedure(KettleStep step) {
        Xml options = step.options();
        options.ignore("auto_commit");
        Pipe rows = step.inputOrOneRow();
        Form out = new Form();
        String result = options.text("result/name");
        String returned = result.isEmpty() ? "" : output(rows, result, options.child("result"), out) + " = ";
        List<String> arguments = new ArrayList<>();
        for (Xml argument : options.all("lookup/arg")) {
            String name = argument.text("name");
            Refusal.when(argument.is("direction", "INOUT"), "an INOUT argument");
            arguments.add(
                    argument.is("direction", "OUT") ? output(rows, name, argument, out) : SqlText.parameter(name));
        }
        Template statement = Template.of("{" + returned + "call ")
                .plus(step.scope().required(options.text("procedure")))
                .plus("(" + String.join(", ", arguments) + ")}");
        call(step, statement, new Form().andAny("out", out));
    }

    private static String output(Pipe rows, String name, Xml options, Form out) {
        KettleField field = rows.fields()
                .add(new KettleField(
                        name, KettleType.named(options.text("type")).orElse(KettleType.STRING)));
        out.and(field.name(), field.type().counterpart());
        return SqlText.parameter(field.name());
    }
}
