package dev.samovar.kettle.steps;

import dev.samovar.kettle.ErrorHop;
import dev.samovar.kettle.Expr;
import dev.samovar.kettle.Fields;
import dev.samovar.kettle.Form;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.StepType;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import java.util.ArrayList;
import java.util.List;

/** Steps that sort rows, or work on groups of them. Most of Kettle's take only rows next to each other for a group. */
public final class Groups {
    public static final List<StepType> TYPES = List.of(
            StepType.of("SortRows", "Sort rows", "排序记录", "`sort`", Groups::sort),
            StepType.of("SortedMerge", "Sorted merge", "排序合并", "`union`, `sort`", Groups::sort),
            StepType.of("Unique", "Unique rows", "去除重复记录", "`dedup`", step -> unique(step, true)),
            StepType.of(
                    "UniqueRowsByHashSet",
                    "Unique rows (HashSet)",
                    "唯一行 (哈希值)",
                    "`dedup`",
                    step -> unique(step, false)),
            StepType.of("GroupBy", "Group by", "分组", "`group`, or `window`", step -> group(step, true)),
            StepType.of("MemoryGroupBy", "Memory group by", "在内存中分组", "`group`", step -> group(step, false)),
            StepType.of("AnalyticQuery", "Analytic query", "分析查询", "`window`", Groups::shift),
            StepType.of(
                    "FieldsChangeSequence",
                    "Add value fields changing sequence",
                    "根据字段值来改变序列",
                    "`window`",
                    Groups::count));

    private Groups() {}

    private static void sort(KettleStep step) {
        Xml options = step.options();
        options.ignore("compress");
        Pipe rows = step.input();
        List<Pipe.SortField> keys = new ArrayList<>();
        for (Xml line : options.all("fields/field")) {
            line.ignore("presorted");
            KettleField field = rows.field(line.text("name"));
            Refusal.when(line.flag("collator_enabled") && field.type().mayBeText(), "sorting by the locale's collator");
            field = field.ignoringCase(
                    options.is("type", "SortRows")
                            ? !(line.flag("case_sensitive") || (!step.isHop() && !line.has("case_sensitive")))
                            : field.ignoresCase());
            rows.fields().put(field);
            keys.add(new Pipe.SortField(field, !line.flag("ascending")));
        }
        if (options.flag("unique_rows") && !keys.isEmpty()) {
            step.requireOneCopy();
            KeyFields unique = new KeyFields(
                    step, rows, keys.stream().map(Pipe.SortField::field).toList());
            rows.add("dedup", unique.by(false).shortened());
            unique.dropHelpers();
        }
        if (!keys.isEmpty()) {
            rows.sort(keys);
        }
    }

    private static List<KettleField> listed(Pipe rows, List<String> names) {
        return rows.fields()
                .get(names.stream().filter(name -> !name.isEmpty()).distinct().toList());
    }

    private static void unique(KettleStep step, boolean neighbours) {
        Xml options = step.options();
        options.ignore("store_values");
        step.requireOneCopy();
        Pipe rows = step.input();
        for (Xml line : neighbours ? options.all("fields/field") : List.<Xml>of()) {
            rows.fields().put(rows.field(line.text("name")).ignoringCase(line.flag("case_insensitive")));
        }
        List<KettleField> named = listed(rows, options.texts("fields/field/name"));
        List<KettleField> fields =
                named.isEmpty() && rows.fields().isComplete() ? rows.fields().known() : named;
        List<Pipe.SortField> sort = rows.sortKeys();
        boolean gathered = KeyFields.gathers(sort, fields);
        boolean sortsLater = gathered && sort.size() == fields.size() && step.errorHop() == null;
        if (sortsLater) {
            rows.unsort();
        }
        KeyFields keys = new KeyFields(
                step,
                rows,
                neighbours
                        ? fields
                        : fields.stream()
                                .map(field -> field.ignoringCase(false))
                                .toList());
        boolean consecutive = neighbours && !gathered;
        List<String> extra = new ArrayList<>(keys.helpers());
        if (options.flag("count_rows") && !options.text("count_field").isEmpty()) {
            Refusal.when(fields.isEmpty(), "counting the duplicates of fields that only a run knows");
            extra.add(rows.fields()
                    .add(new KettleField(options.text("count_field"), KettleType.INTEGER))
                    .name());
            rows.add(
                    "window",
                    keys.by(consecutive).and("compute", Form.of(extra.get(extra.size() - 1), Expr.raw("count(*)"))));
        }
        ErrorHop errors = options.flag("reject_duplicate_row") ? step.errorHop() : null;
        Pipe duplicates = rows.branch("duplicates");
        Form dedup =
                fields.isEmpty() ? Form.of("by", "all").andIf(consecutive, "consecutive", true) : keys.by(consecutive);
        if (errors != null) {
            dedup.and("else", duplicates.name()).andIf(!keys.ignored().isEmpty() && !consecutive, "matched", false);
        }
        rows.add("dedup", dedup.shortened());
        if (errors != null) {
            duplicates.drop(extra);
            Expr compared = Expr.text(String.join(",", KettleField.names(named)));
            errors.send(
                    duplicates,
                    Expr.of(1),
                    step.text("error_description").expression(),
                    compared,
                    Expr.text(neighbours ? "UNR001" : "UNRH001"),
                    List.of());
        }
        keys.dropHelpers();
        if (sortsLater) {
            rows.sort(sort);
        }
    }

    private static void group(KettleStep step, boolean neighbours) {
        Xml options = step.options();
        options.ignore("add_linenr", "ignore_aggregate");
        step.requireOneCopy();
        Refusal.when(step.scope().isOn("AGGREGATION_MIN_NULL_IS_VALUED"), "a minimum that is null if any value is");
        Pipe rows = step.input();
        List<KettleField> fields = listed(rows, options.texts("group/field/name"));
        List<Xml> lines = options.all("fields/field");
        List<Pipe.SortField> sort = rows.sortKeys();
        boolean gathered = KeyFields.gathers(sort, fields);
        if (options.flag("all_rows")) {
            options.ignore("give_back_row");
            beside(step, new KeyFields(step, rows, fields), !gathered);
            return;
        }
        boolean sortsLater =
                gathered && (sort.size() == fields.size() || lines.stream().noneMatch(Aggregates::dependsOnOrder));
        if (sortsLater) {
            rows.unsort();
        }
        KeyFields keys = new KeyFields(
                step,
                rows,
                neighbours
                        ? fields
                        : fields.stream()
                                .map(field -> field.ignoringCase(false))
                                .toList());
        Fields result = Fields.of(fields);
        Form compute = new Form();
        fields.stream()
                .filter(field -> !keys.names().contains(field.name()))
                .forEach(field -> compute.and(field.name(), field.column().in("last")));
        List<KettleField> counts = new ArrayList<>();
        for (Xml line : lines) {
            Value value = Aggregates.of(line, step);
            KettleField field = result.add(new KettleField(line.text("aggregate"), value.type(), value.spelling()));
            compute.and(field.name(), value.expr());
            if (line.text("type").startsWith("COUNT")) {
                counts.add(field);
            }
        }
        boolean always = options.flag("give_back_row");
        boolean guarded = fields.isEmpty() && !always;
        Refusal.when(fields.isEmpty() && lines.isEmpty(), "grouping with no keys and no aggregates");
        rows.add(
                "group",
                keys.by(neighbours && !gathered)
                        .andAny("compute", compute.andIf(guarded, "_rows", Expr.raw("count(*)"))));
        rows.fields().reset(result.known());
        if (guarded) {
            rows.add("filter", Expr.raw("_rows > 0")).drop(List.of("_rows"));
        } else if (!keys.helpers().isEmpty()) {
            rows.add("select", KettleField.names(result.known()));
        }
        if (always && !fields.isEmpty()) {
            rows.drop(List.of(FlowSteps.orEmptyRow(rows).name()));
            counts.forEach(count -> rows.set(count, count.column().in("coalesce", 0)));
        }
        if (sortsLater) {
            rows.sort(sort.subList(0, fields.size()));
        }
    }

    /** Keeps every row, and gives it the aggregates of its group. */
    private static void beside(KettleStep step, KeyFields keys, boolean consecutive) {
        Xml options = step.options();
        Pipe rows = step.input();
        List<String> order = new ArrayList<>(KettleField.names(rows.fields().known()));
        order.removeAll(keys.helpers());
        Form whole = new Form();
        Form running = new Form();
        for (Xml line : options.all("fields/field")) {
            Value value = Aggregates.of(line, step);
            order.add(rows.fields()
                    .add(new KettleField(line.text("aggregate"), value.type(), value.spelling()))
                    .name());
            (line.text("type").startsWith("CUM_") ? running : whole).and(order.get(order.size() - 1), value.expr());
        }
        if (options.flag("add_linenr") && !options.text("linenr_fieldname").isEmpty()) {
            order.add(rows.fields()
                    .add(new KettleField(options.text("linenr_fieldname"), KettleType.INTEGER))
                    .name());
            (running.isEmpty() ? whole : running).and(order.get(order.size() - 1), Expr.call("row_number"));
        }
        if (!whole.isEmpty()) {
            rows.add("window", keys.by(consecutive).and("compute", whole));
        }
        if (!running.isEmpty()) {
            rows.add("window", keys.by(consecutive).and("running", true).and("compute", running));
        }
        keys.dropHelpers();
        if (!whole.isEmpty() && !running.isEmpty() && rows.fields().isComplete()) {
            rows.add("select", order);
        }
    }

    private static void shift(KettleStep step) {
        step.requireOneCopy();
        Pipe rows = step.input();
        KeyFields keys = new KeyFields(step, rows, listed(rows, step.options().texts("group/field/name")));
        Form compute = new Form();
        for (Xml line : step.options().all("fields/field")) {
            KettleField subject = rows.field(line.text("subject"));
            Expr value = subject.column().in(line.is("type", "LAG") ? "lag" : "lead", line.number("valuefield", 0));
            compute.and(rows.fields().add(subject.named(line.text("aggregate"))).name(), value);
        }
        if (!compute.isEmpty()) {
            rows.add("window", keys.by(true).and("compute", compute));
        }
        keys.dropHelpers();
    }

    private static void count(KettleStep step) {
        Xml options = step.options();
        step.requireOneCopy();
        Pipe rows = step.input();
        List<KettleField> named = listed(rows, options.texts("fields/field/name"));
        KeyFields keys =
                new KeyFields(step, rows, named.isEmpty() ? rows.fields().all() : named);
        long start =
                Long.parseLong(step.scope().number(options.text("start"), 1).fixed());
        long increment =
                Long.parseLong(step.scope().number(options.text("increment"), 1).fixed());
        Expr number = increment == 1
                ? Expr.call("row_number")
                : Expr.call("row_number").op("*", increment);
        number = start == increment ? number : number.op(start < increment ? "-" : "+", Math.abs(start - increment));
        KettleField field = rows.fields().add(new KettleField(options.text("resultfieldName"), KettleType.INTEGER));
        rows.add("window", keys.by(true).and("compute", Form.of(field.name(), number)));
        keys.dropHelpers();
    }
}
