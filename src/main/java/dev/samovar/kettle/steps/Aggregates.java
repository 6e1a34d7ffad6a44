package dev.samovar.kettle.steps;

import dev.samovar.kettle.Expr;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.Spelling;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.util.Locale;

/** The aggregates of Group by. */
final class Aggregates {
    private Aggregates() {}

    static boolean dependsOnOrder(Xml line) {
        return line.text("type").matches("(FIRST|LAST|CONCAT|CUM).*");
    }

    static Value of(Xml line, KettleStep step) {
        String type = line.text("type");
        if (type.equals("COUNT_ANY")) {
            return new Value(Expr.raw("count(*)"), KettleType.INTEGER);
        }
        KettleField field = step.input().field(line.text("subject"));
        Value value = of(type, field, line, step);
        value = value.spelt(
                Spelling.ofMask(value.type() == field.type() ? field.spelling().mask() : ""));
        boolean zero = step.scope().isOn("AGGREGATION_ALL_NULLS_ARE_ZERO")
                && value.type() != KettleType.STRING
                && !value.type().isDate();
        return zero ? value.with(value.expr().in("coalesce", 0)) : value;
    }

    private static Value of(String type, KettleField field, Xml line, KettleStep step) {
        Expr column = field.column();
        Value number = field.type().isNumber() || field.type() == KettleType.UNKNOWN
                ? field.value()
                : field.value().as(KettleType.NUMBER);
        Expr present =
                step.takesEmptyForNull(field) && field.type() == KettleType.STRING ? column.in("nullif", "") : column;
        Expr real = number.as(KettleType.NUMBER).expr();
        return switch (type) {
            case "SUM", "CUM_SUM" -> number.with(number.expr().in("sum"));
            case "AVERAGE" -> average(number);
            case "CUM_AVG" ->
                number.type() == KettleType.BIG_NUMBER ? average(number) : new Value(real.in("avg"), KettleType.NUMBER);
            case "MIN", "MAX" -> field.value().with(column.in(type.toLowerCase(Locale.ROOT)));
            case "COUNT_ALL" -> new Value(present.in("count"), KettleType.INTEGER);
            case "COUNT_DISTINCT" -> new Value(Expr.raw("count(distinct " + present + ")"), KettleType.INTEGER);
            case "FIRST" -> field.value().with(column.in("any_value"));
            case "LAST" -> field.value().with(column.in("last_present"));
            case "FIRST_INCL_NULL" -> field.value().with(column.in("first"));
            case "LAST_INCL_NULL" -> field.value().with(column.in("last"));
            case "CONCAT_COMMA" -> joined(field, Expr.text(", "));
            case "CONCAT_STRING" ->
                joined(field, step.scope().text(line.text("valuefield")).expression());
            case "CONCAT_STRING_CRLF" -> joined(field, Expr.call("chr", 10));
            case "MEDIAN" -> new Value(real.in("median"), KettleType.NUMBER);
            case "PERCENTILE" -> new Value(real.in("percentile_exc", share(line)), KettleType.NUMBER);
            case "PERCENTILE_NEAREST_RANK" -> new Value(real.in("percentile_disc", share(line)), KettleType.NUMBER);
            case "STD_DEV" -> new Value(real.in("stddev_pop"), KettleType.NUMBER);
            case "STD_DEV_SAMPLE" ->
                new Value(
                        Expr.choice(
                                column.in("count").op("=", 1), Expr.text("NaN").cast("double"), real.in("stddev")),
                        KettleType.NUMBER);
            default -> throw Refusal.of("the aggregate " + Words.printable(type));
        };
    }

    /** That of integers is cut off. */
    static Value average(Value number) {
        Expr sum = number.expr().in("sum");
        return number.with(
                switch (number.type()) {
                    case INTEGER -> sum.in("div", number.expr().in("count"));
                    case UNKNOWN -> sum.in("kettle_calc", "/", number.expr().in("count"));
                    default -> number.expr().in("avg");
                });
    }

    private static Value joined(KettleField field, Expr separator) {
        return new Value(field.value().text().in("string_agg", separator), KettleType.STRING);
    }

    private static BigDecimal share(Xml line) {
        String percent = line.text("valuefield").strip();
        if (!percent.matches("\\d{1,3}(\\.\\d{1,9})?")) {
            throw new Refusal("a percentile is not a number", percent);
        }
        return new BigDecimal(percent).movePointLeft(2).stripTrailingZeros();
    }
}
