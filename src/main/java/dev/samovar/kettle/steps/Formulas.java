package dev.samovar.kettle.steps;

import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.StepType;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Steps whose options hold formulas: a spreadsheet's, or Java's. */
public final class Formulas {
    public static final List<StepType> TYPES = List.of(
            StepType.of("Formula", "Formula", "公式", "`set`", Formulas::spreadsheet),
            StepType.of("Janino", "User defined Java expression", "利用Janino计算Java表达式", "`set`", Formulas::java),
            StepType.of("JavaFilter", "Java filter", "根据Java代码过滤记录", "`filter`", Formulas::filter));

    private Formulas() {}

    private static void spreadsheet(KettleStep step) {
        Map<String, String> aliases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Xml line : step.options().all("formula", "formulas/formula")) {
            KettleField set =
                    assign(step, line, new SheetFormula(step, aliases, line.text("formula_string", "formula")).parse());
            aliases.put(line.text("field_name"), set.name());
        }
    }

    private static void java(KettleStep step) {
        for (Xml line : step.options().all("formula")) {
            assign(step, line, new JavaFormula(step.input().fields(), line.text("formula_string")).parse());
        }
    }

    private static void filter(KettleStep step) {
        FlowSteps.divide(
                step,
                new JavaFormula(
                                step.input().fields(),
                                step.scope().fixed(step.options().text("condition")))
                        .parse()
                        .expr());
    }

    private static KettleField assign(KettleStep step, Xml line, Value result) {
        Pipe rows = step.input();
        String replaced = line.text("replace_field");
        KettleType type = KettleType.named(line.text("value_type"))
                .orElse(
                        replaced.isEmpty()
                                ? result.type()
                                : rows.field(replaced).type());
        Value value = result.as(type);
        if (type == KettleType.INTEGER && result.type() != KettleType.INTEGER) {
            value = step.isHop()
                    ? new Value(result.expr(), KettleType.NUMBER).as(type)
                    : value.with(result.expr().in("trunc").cast("integer"));
        } else if (type == KettleType.STRING
                && result.type() != KettleType.STRING
                && !result.type().isDate()) {
            value = value.with(result.expr().cast("text"));
        }
        return replaced.isEmpty() ? rows.append(line.text("field_name"), value) : rows.replace(replaced, value);
    }
}
