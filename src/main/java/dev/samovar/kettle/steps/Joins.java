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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Steps that bring two streams together. In Kettle, null keys match each other. */
public final class Joins {
    public static final List<StepType> TYPES = List.of(
            StepType.of("MergeJoin", "Merge join", "记录集连接", "`join`", Joins::merge),
            StepType.of("MultiwayMergeJoin", "Multiway merge join", "多路数据合并连接", "`join`", Joins::mergeMany),
            StepType.of(
                    "JoinRows",
                    "Join rows (cartesian product)",
                    "记录关联 (笛卡尔输出)",
                    "`join` with `type: cross`",
                    Joins::cross),
            StepType.of("StreamLookup", "Stream lookup", "流查询", "`lookup`", Joins::lookup),
            StepType.of("FuzzyMatch", "Fuzzy match", "模糊匹配", "`join`, `levenshtein`", FuzzyMatch::translate),
            StepType.of("MergeRows", "Merge rows (diff)", "合并记录", "`diff`", Joins::diff));

    private Joins() {}

    private static void merge(KettleStep step) {
        Xml options = step.options();
        Pipe ours = step.continueWith(step.inputFrom(options.text("step1")));
        join(
                step,
                ours,
                step.inputFrom(options.text("step2")),
                options.texts("keys_1/key"),
                options.texts("keys_2/key"));
    }

    private static void mergeMany(KettleStep step) {
        Xml options = step.options();
        List<List<String>> keys = options.texts("keys/key").stream()
                .map(names -> Stream.of(names.split(",")).map(String::strip).toList())
                .toList();
        Refusal.when(!options.is("join_type", "INNER") && keys.size() > 2, "an outer join of more than two streams");
        Pipe ours = step.continueWith(step.inputFrom(options.text("step0")));
        for (int i = 1; i < keys.size(); i++) {
            join(step, ours, step.inputFrom(options.text("step" + i)), keys.get(0), keys.get(i));
        }
    }

    private static void join(KettleStep step, Pipe ours, Pipe theirs, List<String> ourNames, List<String> theirNames) {
        step.requireOneCopy();
        if (ourNames.size() != theirNames.size()) {
            throw new Refusal("the two lists of keys differ in length");
        }
        String type = step.options().text("join_type").toLowerCase(Locale.ROOT).replace(" outer", "");
        boolean keepsTheirs = type.equals("right") || type.equals("full");
        Refusal.when(ourNames.isEmpty() && !type.equals("inner"), "an outer join without keys");
        List<KettleField> ourKeys = ours.fields().get(ourNames);
        // The right side's order does not show, except among the matches of one row.
        if (theirs.sortKeys().size() == theirNames.size()
                && KeyFields.gathers(theirs.sortKeys(), theirs.fields().get(theirNames))) {
            theirs.unsort();
        }
        List<Pipe.SortField> order = new ArrayList<>(ours.sortKeys());
        Matched matched = new Matched(step, ours, theirs, ourNames, theirNames);
        List<KettleField> theirKeys = new ArrayList<>();
        for (String name : keepsTheirs ? theirNames : List.<String>of()) {
            theirKeys.add(theirs.helper("key", theirs.field(name).value()));
        }
        ours.add(
                "join",
                Form.of("with", theirs.asSource())
                        .andAll(
                                ourNames.isEmpty()
                                        ? Form.of("type", "cross")
                                        : matched.options()
                                                .andIf(!type.equals("inner"), "type", type)
                                                .and("both-keys", true)));
        theirs.fields().known().forEach(ours.fields()::add);
        if (!theirs.fields().isComplete()) {
            ours.fields().open();
        }
        if (keepsTheirs) {
            // Kettle has the rows that only the right side has in the order of the keys too.
            List<Pipe.SortField> by = new ArrayList<>();
            for (int i = 0; i < theirKeys.size(); i++) {
                KettleField either = ours.set(
                        ourKeys.get(i).named(theirKeys.get(i).name()),
                        ourKeys.get(i).column().in("coalesce", theirKeys.get(i).column()));
                by.add(new Pipe.SortField(
                        either, i < order.size() && order.get(i).descending()));
            }
            ours.sort(by);
            ours.drop(KettleField.names(theirKeys));
        }
        matched.dropHelpers();
    }

    /** The keys of two streams. Ours decide whether case counts. */
    private static final class Matched {
        private final Pipe ours;
        private final KeyFields keys;
        private final Form pairs = new Form();
        private final List<String> theirHelpers = new ArrayList<>();

        Matched(KettleStep step, Pipe ours, Pipe theirs, List<String> ourNames, List<String> theirNames) {
            this.ours = ours;
            List<KettleField> fields = new ArrayList<>();
            for (int i = 0; i < ourNames.size(); i++) {
                KettleField field = ours.field(ourNames.get(i));
                fields.add(new KettleField(
                        field.name(),
                        field.type(),
                        field.spelling(),
                        field.ignoresCase(),
                        field.mayBeEmpty() || theirs.field(theirNames.get(i)).mayBeEmpty()));
            }
            keys = new KeyFields(step, ours, fields);
            for (int i = 0; i < ourNames.size(); i++) {
                KettleField their = theirs.field(theirNames.get(i));
                if (keys.helpers().contains(keys.names().get(i))) {
                    their = theirs.helper(
                            "their " + their.name(), new Value(their.column().in("lower"), KettleType.STRING));
                    theirHelpers.add(their.name());
                }
                Refusal.when(pairs.has(keys.names().get(i)), "matching one field with two others");
                pairs.and(keys.names().get(i), their.name());
            }
        }

        Form options() {
            return Form.of("match", pairs).andAny("ignore", keys.ignored()).and("match-nulls", true);
        }

        void dropHelpers() {
            ours.drop(Stream.concat(keys.helpers().stream(), theirHelpers.stream())
                    .toList());
        }
    }

    private static void cross(KettleStep step) {
        Xml options = step.options();
        step.requireOneCopy();
        List<String> names = new ArrayList<>(step.inputNames());
        if (names.remove(options.text("main"))) {
            names.add(0, options.text("main"));
        }
        Pipe ours = names.isEmpty() ? step.input() : step.continueWith(step.inputFrom(names.get(0)));
        for (String name : names.subList(1, names.size())) {
            Pipe theirs = step.inputFrom(name);
            ours.add("join", Form.of("with", theirs.asSource()).and("type", "cross"));
            theirs.fields().known().forEach(ours.fields()::add);
            if (!theirs.fields().isComplete()) {
                ours.fields().open();
            }
        }
        Xml condition = options.child("compare/condition");
        if (condition.has("conditions/condition")
                || !condition.text("leftvalue").isEmpty()) {
            ours.add("filter", new Conditions(step, ours.fields()).of(condition));
        }
    }

    /** The default of a looked-up field, in the spelling that needs no format. */
    static Template fallback(Xml value, KettleStep step) {
        Template text = step.isHop() ? step.scope().text(value.text("default")) : Template.of(value.text("default"));
        return text.isFixed() && !text.isEmpty()
                ? Template.of(Value.plain(text.fixed(), KettleType.named(value.text("type")), Spelling.PLAIN))
                : text;
    }

    private static void lookup(KettleStep step) {
        Xml options = step.options();
        options.ignore("input_sorted", "preserve_memory", "sorted_list", "integer_pair");
        Pipe theirs = step.inputFrom(options.text("from"));
        Pipe ours = step.input();
        List<Xml> values = options.all("lookup/value");
        List<String> ourNames = options.texts("lookup/key/name");
        List<String> theirNames = options.texts("lookup/key/field");
        if (values.isEmpty()) {
            return;
        }
        List<String> helpers = new ArrayList<>();
        if (ourNames.isEmpty()) {
            // Without keys, every row gets the values of the last.
            ourNames = List.of(
                    ours.helper("all", new Value(Expr.TRUE, KettleType.BOOLEAN)).name());
            theirNames = List.of(theirs.helper("all", new Value(Expr.TRUE, KettleType.BOOLEAN))
                    .name());
            helpers.addAll(ourNames);
        }
        Form pairs = new Form();
        for (int i = 0; i < ourNames.size(); i++) {
            KettleField our = ours.field(ourNames.get(i));
            KettleField their = theirs.field(theirNames.get(i));
            boolean converts = our.type() != their.type()
                    && our.type() != KettleType.UNKNOWN
                    && their.type() != KettleType.UNKNOWN
                    && !(our.type().isDate() && their.type().isDate());
            if (converts || pairs.has(our.name())) {
                our = ours.helper("key", our.value().as(their.type()));
                helpers.add(our.name());
            }
            pairs.and(our.name(), their.name());
        }
        Form take = new Form();
        Form defaults = new Form();
        for (Xml value : values) {
            KettleField their = theirs.field(value.text("name"));
            KettleField added = ours.fields().add(their.named(value.text("rename", "name")));
            take.and(
                    take.has(their.name())
                            ? theirs.helper("copy", their.value()).name()
                            : their.name(),
                    added.name());
            defaults.andAny(added.name(), fallback(value, step));
        }
        ours.add(
                "lookup",
                Form.of("from", theirs.asSource())
                        .and("match", pairs)
                        .and("match-nulls", true)
                        .and("take", take)
                        .andAny("default", defaults)
                        .and("pick", "last"));
        ours.drop(helpers);
    }

    private static void diff(KettleStep step) {
        Xml options = step.options();
        step.requireOneCopy();
        Refusal.when(!options.text("diff-field").isEmpty(), "a field with the differences");
        Refusal.when(options.has("passthrough-fields/passthrough-field"), "passing fields through");
        Pipe old = step.inputFrom(options.text("reference"));
        Pipe rows = step.continueWith(step.inputFrom(options.text("compare")));
        List<String> keyNames = options.texts("keys/key");
        Refusal.when(keyNames.isEmpty(), "merging rows without keys");
        List<Pipe.SortField> order = rows.sortKeys();
        if (options.flag("align_input_layouts")) {
            List<KettleField> all = new ArrayList<>(old.fields().all());
            rows.fields().all().stream()
                    .filter(field -> !old.fields().has(field.name()))
                    .forEach(all::add);
            for (Pipe side : List.of(old, rows)) {
                all.stream()
                        .filter(field -> !side.fields().has(field.name()))
                        .forEach(field -> side.set(
                                field,
                                Expr.NULL.cast(
                                        field.type().orElse(KettleType.STRING).counterpart())));
                side.select(KettleField.names(all));
            }
        } else if (KeyFields.gathers(order, rows.fields().get(keyNames))
                && order.size() == keyNames.size()
                && old.sortKeys().size() == keyNames.size()) {
            rows.unsort();
            old.unsort();
        }
        List<KettleField> keys = rows.fields().get(keyNames);
        List<String> compared = options.texts("values/value");
        KeyFields matched = new KeyFields(step, rows, keys);
        Refusal.when(!matched.helpers().isEmpty(), "keys of which only some ignore case");
        KettleField flag =
                rows.fields().add(new KettleField(options.text("flag_field"), KettleType.STRING).neverEmpty());
        rows.add(
                "diff",
                Form.of("old", old.asSource())
                        .and("key", matched.names())
                        .andAny("ignore", matched.ignored())
                        .and("compare", compared.isEmpty() ? matched.names() : compared)
                        .andIf(!flag.name().equals("flagfield"), "flag", flag.name()));
        // Kettle has the deleted rows in the order of the keys too.
        rows.sort(
                KeyFields.gathers(order, keys)
                        ? order.subList(0, keys.size())
                        : keys.stream()
                                .map(key -> new Pipe.SortField(key, false))
                                .toList());
    }
}
