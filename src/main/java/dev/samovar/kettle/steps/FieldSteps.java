package dev.samovar.kettle.steps;

import dev.samovar.kettle.Expr;
import dev.samovar.kettle.Form;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.Spelling;
import dev.samovar.kettle.StepType;
import dev.samovar.kettle.Template;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Steps that pick fields, or give them other values. */
public final class FieldSteps {
    public static final List<StepType> TYPES = List.of(
            StepType.of(
                    "SelectValues",
                    "Select values",
                    "字段选择",
                    "`select`, `drop`, `rename`, `cast`",
                    SelectValues::translate),
            StepType.of("ValueMapper", "Value mapper", "值映射", "`set` with `case`", FieldSteps::map),
            StepType.of("IfNull", "If field value is null", "替换NULL值", "`coalesce`, `set-all`", FieldSteps::ifNull),
            StepType.of("NullIf", "Null if", "设置值为NULL", "`nullif`", FieldSteps::nullIf),
            StepType.of(
                    "SetValueConstant", "Set field value to a constant", "将字段值设置为常量", "`set`", FieldSteps::setConstant),
            StepType.of("SetValueField", "Set field value", "设置字段值", "`set`", FieldSteps::setField),
            StepType.of("NumberRange", "Number range", "数值范围", "`set` with `case`", FieldSteps::range),
            StepType.of("Coalesce", "Coalesce fields", "合并字段", "`coalesce`", FieldSteps::coalesce));

    private FieldSteps() {}

    private static void map(KettleStep step) {
        Xml options = step.options();
        Pipe rows = step.input();
        KettleField source = rows.field(options.text("field_to_use"));
        boolean inPlace = options.text("target_field").isEmpty();
        // Kettle leaves a field its type, and Hop makes it a string.
        KettleType type = KettleType.named(options.text("target_type"))
                .orElse(inPlace && !step.isHop() ? source.type() : KettleType.STRING);
        Function<String, Expr> result = written -> {
            Template text = step.isHop() ? step.scope().text(written) : Template.of(written);
            return text.isFixed()
                    ? Value.literal(text.fixed(), type, Spelling.PLAIN)
                    : Value.constant(text, type, Spelling.PLAIN).expr();
        };
        boolean byValue = step.isHop() && !source.type().mayBeText();
        Map<Expr, Expr> mapped = new LinkedHashMap<>();
        Expr ofNull = Expr.NULL;
        for (Xml line : options.all("fields/field", "values/value")) {
            line.ignore("empty_string_equals_null");
            String from = line.text("source_value");
            Expr to = result.apply(line.text("target_value"));
            if (from.isEmpty()) {
                ofNull = to;
            } else {
                mapped.put(byValue ? Value.literal(from, source.type(), Spelling.PLAIN) : Expr.text(from), to);
            }
        }
        String fallback = options.text("non_match_default");
        String keep = options.text("keep_original_value_on_non_match");
        boolean keeps =
                keep.isEmpty() ? inPlace && fallback.isEmpty() : options.flag("keep_original_value_on_non_match");
        List<Object> branches = new ArrayList<>();
        mapped.forEach((from, to) -> branches.addAll(List.of(from, to)));
        branches.add(keeps ? source.value().as(type).expr() : result.apply(fallback));
        Expr value = (byValue ? source.column() : source.value().keyText()).decode(branches);
        if (!ofNull.equals(Expr.NULL) || (!keeps && !fallback.isEmpty())) {
            value = Expr.choice(step.isNull(source), ofNull, value);
        }
        value = type == KettleType.NUMBER || type == KettleType.BIG_NUMBER ? value.cast(type.counterpart()) : value;
        rows.set(
                inPlace
                        ? source.typed(type)
                        : new KettleField(rows.fields().free(options.text("target_field")), type).neverEmpty(),
                value);
    }

    /** A constant for a field. If the field's type is not known, the route reads the text as that. */
    private static Expr constant(Template text, KettleField field, String mask) {
        Spelling spelling = mask.isEmpty() ? field.spelling() : field.spelling().withMask(mask);
        KettleType type = field.type() == KettleType.UNKNOWN && !mask.isEmpty() && spelling.isForDates()
                ? KettleType.DATE
                : field.type();
        if (text.isFixed()) {
            return Value.literal(text.fixed(), type, spelling);
        }
        return type == KettleType.UNKNOWN
                        && text.pieces().size() == 3
                        && text.toString().matches("\\$\\{[^}]*}")
                ? Expr.parameter(text.pieces().get(1))
                : Value.constant(text, type, spelling).expr();
    }

    private static void ifNull(KettleStep step) {
        Xml options = step.options();
        options.ignore("setEmptyStringAll", "fields", "valuetypes", "selectValuesType");
        Pipe rows = step.input();
        if (options.flag("selectFields")) {
            options.all("fields/field")
                    .forEach(line -> fill(
                            step,
                            rows.field(line.text("name")),
                            line.text("value"),
                            line.text("mask"),
                            line.flag("set_empty_string")));
        } else if (options.flag("selectValuesType")) {
            for (Xml line : options.all("valuetypes/valuetype")) {
                fillAll(
                        step,
                        KettleType.named(line.text("name")),
                        line.text("value"),
                        line.text("mask"),
                        line.flag("set_empty_string"));
            }
        } else {
            fillAll(
                    step,
                    KettleType.UNKNOWN,
                    options.text("replaceAllByValue"),
                    options.text("replaceAllMask"),
                    options.flag("setEmptyStringAll"));
        }
    }

    private static void fill(KettleStep step, KettleField field, String value, String mask, boolean empty) {
        if (!value.isEmpty() || (empty && field.type().mayBeText())) {
            step.input().replace(field.name(), field.value().with(filled(step, field, value, mask, empty)));
        }
    }

    private static Expr filled(KettleStep step, KettleField field, String value, String mask, boolean empty) {
        Expr fallback = empty ? Expr.text("") : constant(step.scope().text(value), field, mask);
        return step.takesEmptyForNull(field) && !empty
                ? Expr.choice(step.isNull(field), fallback, field.column())
                : field.column().in("coalesce", fallback);
    }

    /** The type is unknown to stand for all. */
    private static void fillAll(KettleStep step, KettleType type, String value, String mask, boolean empty) {
        Pipe rows = step.input();
        List<KettleField> known = rows.fields().known();
        if (rows.fields().isComplete() && known.stream().noneMatch(field -> field.type() == KettleType.UNKNOWN)) {
            known.stream()
                    .filter(field -> type.orElse(field.type()) == field.type())
                    .forEach(field -> fill(step, field, value, mask, empty));
        } else if (empty || !value.isEmpty()) {
            List<String> types = switch (empty ? KettleType.STRING : type) {
                case UNKNOWN -> List.of();
                case NUMBER, BIG_NUMBER -> List.of("double", "decimal");
                case DATE, TIMESTAMP -> List.of("date", "timestamp", "instant");
                default -> List.of(type.orElse(KettleType.STRING).counterpart());
            };
            Expr filled = filled(step, new KettleField("value", type), value, mask, empty);
            rows.add("set-all", Form.of("to", filled).andAny("types", types).shortened());
            known.forEach(field -> rows.fields()
                    .put(new KettleField(field.name(), field.type(), field.spelling(), field.ignoresCase(), true)));
        }
    }

    private static void nullIf(KettleStep step) {
        Pipe rows = step.input();
        for (Xml line : step.options().all("fields/field")) {
            KettleField field = rows.field(line.text("name"));
            String value = line.text("value");
            if (!value.isEmpty() || field.mayBeEmpty()) {
                rows.set(
                        field,
                        field.column()
                                .in(
                                        "nullif",
                                        value.isEmpty() ? Expr.text("") : constant(Template.of(value), field, "")));
            }
        }
    }

    private static void setConstant(KettleStep step) {
        Pipe rows = step.input();
        boolean variables = step.options().flag("usevar");
        for (Xml line : step.options().all("fields/field")) {
            KettleField field = rows.field(line.text("name"));
            Template text = variables ? step.scope().text(line.text("value")) : Template.of(line.text("value"));
            boolean empty = line.flag("set_empty_string") && field.type().mayBeText();
            Expr value = empty ? Expr.text("") : constant(text, field, line.text("mask"));
            boolean typed = field.type().mayBeText() && !value.equals(Expr.NULL);
            rows.replace(
                    field.name(),
                    field.value()
                            .with(
                                    typed || field.type() == KettleType.UNKNOWN
                                            ? value
                                            : value.cast(field.type().counterpart())));
        }
    }

    private static void setField(KettleStep step) {
        Pipe rows = step.input();
        for (Xml line : step.options().all("fields/field")) {
            KettleField field = rows.field(line.text("name"));
            KettleField from = rows.field(step.scope().fixed(line.text("replaceby")));
            rows.replace(field.name(), from.value().spelt(field.spelling()));
        }
    }

    private static void range(KettleStep step) {
        Xml options = step.options();
        Pipe rows = step.input();
        Value input = rows.field(options.text("inputField")).value();
        Expr number = input.type().isNumber()
                ? input.expr()
                : input.as(KettleType.NUMBER).expr();
        List<Expr> labels = new ArrayList<>();
        List<Object> branches = new ArrayList<>();
        for (Xml rule : options.all("rules/rule")) {
            Expr within =
                    bound(number, ">=", rule.text("lower_bound")).and(bound(number, "<", rule.text("upper_bound")));
            branches.addAll(List.of(within.equals(Expr.TRUE) ? number.is("not null") : within, rule.text("value")));
            labels.add(Expr.choice(branches.subList(branches.size() - 2, branches.size())));
        }
        Expr fallback = Value.literal(options.text("fallBackValue"), KettleType.STRING, Spelling.PLAIN);
        branches.add(fallback);
        // Kettle lists the labels of all ranges that hold the value.
        labels.add(0, Expr.text(","));
        Expr label = overlap(options.all("rules/rule"))
                ? Expr.call("concat_ws", labels).in("nullif", "").in("coalesce", fallback)
                : Expr.choice(branches);
        rows.append(options.text("outputField"), new Value(label, KettleType.STRING));
    }

    private static double limit(String written, double absent) {
        if (!written.strip().matches("|-?(\\d+\\.?\\d*|\\.\\d+)([eE]-?\\d{1,3})?")) {
            throw new Refusal("a bound is not a number", written);
        }
        double limit = written.isBlank() ? absent : Double.parseDouble(written);
        return Math.abs(limit) >= Double.MAX_VALUE ? absent : limit;
    }

    private static Expr bound(Expr number, String operator, String written) {
        return Double.isNaN(limit(written, Double.NaN))
                ? Expr.TRUE
                : number.op(operator, new BigDecimal(written.strip()).stripTrailingZeros());
    }

    private static boolean overlap(List<Xml> rules) {
        List<double[]> ranges = rules.stream()
                .map(rule -> new double[] {
                    limit(rule.text("lower_bound"), -Double.MAX_VALUE),
                    limit(rule.text("upper_bound"), Double.MAX_VALUE)
                })
                .sorted(Comparator.comparingDouble(range -> range[0]))
                .toList();
        return IntStream.range(1, ranges.size()).anyMatch(i -> ranges.get(i)[0] < ranges.get(i - 1)[1]);
    }

    private static void coalesce(KettleStep step) {
        Pipe rows = step.input();
        boolean emptyIsNull = step.options().flag("empty_is_null");
        for (Xml line : step.options().all("fields/field")) {
            List<String> names = Stream.of(line.text("input").split(","))
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .toList();
            List<KettleField> inputs = rows.fields().get(names);
            boolean alike = inputs.stream().map(KettleField::type).distinct().count() == 1;
            KettleType type = KettleType.named(line.text("type"))
                    .orElse(alike ? inputs.get(0).type() : KettleType.STRING);
            List<Expr> values = new ArrayList<>();
            for (KettleField input : inputs) {
                Expr value = input.value().as(type).expr();
                values.add(
                        emptyIsNull && input.mayBeEmpty()
                                ? Expr.choice(input.column().in("is_empty").not(), value)
                                : value);
            }
            String name = step.scope().fixed(line.text("name"));
            rows.set(
                    new KettleField(rows.field(name).name(), type),
                    values.isEmpty() ? Expr.NULL : Expr.call("coalesce", values));
            rows.drop(
                    line.flag("remove")
                            ? names.stream()
                                    .filter(input -> !input.equalsIgnoreCase(name))
                                    .toList()
                            : List.of());
        }
    }
}
