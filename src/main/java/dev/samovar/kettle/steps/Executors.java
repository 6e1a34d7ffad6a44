package dev.samovar.kettle.steps;

import dev.samovar.kettle.Child;
import dev.samovar.kettle.Expr;
import dev.samovar.kettle.Form;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Passwords;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.StepType;
import dev.samovar.kettle.Template;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that do for each row what a job's entry would. */
public final class Executors {
    public static final List<StepType> TYPES = List.of(
            StepType.of(
                    "TransExecutor PipelineExecutor",
                    "Transformation executor",
                    "执行转换",
                    "`for-each` with `run`",
                    step -> execute(step, step.isHop() ? ".hpl" : ".ktr")),
            StepType.of(
                    "JobExecutor WorkflowExecutor",
                    "Job executor",
                    "执行作业",
                    "`for-each` with `run`",
                    step -> execute(step, step.isHop() ? ".hwf" : ".kjb")),
            StepType.of("ProcessFiles", "Process files", "处理文件", "`for-each` with `file`", Executors::processFiles),
            StepType.of("ExecProcess", "Execute a process", "启动一个进程", "`for-each` with `shell`", Executors::process),
            StepType.of("Mail", "Mail", "发送邮件", "`for-each` with `notify`", Executors::mail),
            StepType.of("Delay", "Delay row", "延迟行", "`for-each` with `pause`", Executors::delay),
            StepType.of(
                    "FilesToResult",
                    "Set files in result",
                    "复制文件到结果",
                    "nothing; whatever would use them is refused",
                    KettleStep::input));

    private static final List<String> UNCOUNTED = List.of(
            "time",
            "lines_read",
            "lines_written",
            "lines_input",
            "lines_output",
            "lines_rejected",
            "lines_updated",
            "lines_deleted",
            "files_retrieved",
            "log_channelid");

    private Executors() {}

    /** Declares a parameter that holds a field, and gives its use. */
    private static Template parameter(Form params, String name, Expr value) {
        params.and(name, value);
        return Template.parameter(name);
    }

    private static Expr field(KettleStep step, String option) {
        return step.input().field(step.options().text(option)).value().text();
    }

    private static Form each(Form params, Form task) {
        return new Form().andAny("params", params).and("tasks", List.of(task));
    }

    private static void execute(KettleStep step, String ending) {
        Xml options = step.options();
        Refusal.when(
                !options.text("group_size").strip().equals("1")
                        || !options.text("group_field").isEmpty(),
                "running it for groups of rows");
        Refusal.when(step.leadsTo(options.text("result_files_target_step")), "a stream of result files");
        Pipe rows = step.input();
        Form params = new Form();
        Map<String, Template> given = new LinkedHashMap<>();
        for (Xml one : options.all("parameters/variablemapping", "parameters/variable_mapping")) {
            String field = one.text("field");
            given.put(
                    one.text("variable"),
                    field.isEmpty()
                            ? step.scope().text(one.text("input"))
                            : parameter(
                                    params,
                                    "row." + field,
                                    rows.field(field).value().text()));
        }
        Form run = Child.of(options, ending, step.scope(), step.surroundings())
                .toRun(given, options.flagOrOn("parameters/inherit_all_vars"));
        Form each = each(params, Form.of("run", run.shortened()));
        if (step.leadsTo(options.text("result_rows_target_step"))) {
            List<KettleField> fields = options.all("result_rows_field").stream()
                    .map(KettleField::of)
                    .toList();
            Pipe results = rows.branch("results");
            results.fields().reset(fields);
            Form columns = new Form();
            fields.forEach(field -> columns.and(field.name(), field.type().counterpart()));
            each.and("results", results.name()).and("columns", columns);
            step.send(results, options.text("result_rows_target_step"));
        }
        // A child that fails does not fail the step.
        KettleField error = rows.helper("error", KettleType.STRING);
        rows.add("for-each", each.and("error", error.name()));
        if (step.leadsTo(options.text("execution_result_target_step"))) {
            step.send(outcome(step, rows.fork(), error.column()), options.text("execution_result_target_step"));
        }
        rows.drop(rows.fields().isComplete() && rows.fields().known().size() == 1 ? List.of() : List.of(error.name()));
        step.send(rows, options.text("executors_output_step"));
    }

    private static Pipe outcome(KettleStep step, Pipe rows, Expr error) {
        Map<String, Value> values = new LinkedHashMap<>();
        values.put("result", new Value(error.is("null"), KettleType.BOOLEAN));
        values.put("errors", new Value(Expr.choice(error.is("null"), 0, 1), KettleType.INTEGER));
        values.put("exit_status", new Value(Expr.of(0), KettleType.INTEGER));
        values.put("log_text", new Value(error, KettleType.STRING));
        for (String count : UNCOUNTED) {
            String name = step.options().text("execution_" + count + "_field");
            Refusal.when(
                    !name.isEmpty() && step.isMentionedElsewhere(name), "using the time or the counts of an execution");
            values.put(count, new Value(Expr.NULL.cast("integer"), KettleType.INTEGER));
        }
        List<String> columns = new ArrayList<>();
        List<String> names = new ArrayList<>();
        values.forEach((what, value) -> {
            String name = step.options().text("execution_" + what + "_field");
            if (!name.isEmpty()) {
                columns.add(rows.helper(name, value).name());
                names.add(name);
            }
        });
        if (!names.isEmpty()) {
            rows.select(columns, names);
        }
        return rows;
    }

    private static void processFiles(KettleStep step) {
        Xml options = step.options();
        options.ignore("addresultfilenames", "createparentfolder");
        String operation =
                options.text("operation_type").matches("move|delete") ? options.text("operation_type") : "copy";
        String clash = options.flag("overwritetargetfile") ? "overwrite" : "keep";
        Form params = new Form();
        Template source = parameter(params, "row.source", pathIn(step, "sourcefilenamefield"));
        // With a pattern that no name matches, a folder of that name keeps its files.
        Form file = Form.of(operation, source).and("matching", "/");
        if (!operation.equals("delete")) {
            file.and("to", parameter(params, "row.target", pathIn(step, "targetfilenamefield")))
                    .and(clash, true);
        }
        step.input()
                .add(
                        "for-each",
                        each(
                                params,
                                Form.of(
                                        "do",
                                        List.of(Form.of("check", Form.of("exists", source)), Form.of("file", file)))));
    }

    private static Expr pathIn(KettleStep step, String option) {
        return field(step, option).in("regexp_replace", "^file://");
    }

    private static void process(KettleStep step) {
        Xml options = step.options();
        Refusal.when(options.flag("failwhennotsuccess"), "failing a row by the exit status");
        Pipe rows = step.input();
        Form params = new Form();
        // Kettle splits the command at spaces, and no shell reads it.
        List<Object> command =
                List.of("sh", "-c", "set -f; exec $0", parameter(params, "row.command", field(step, "processfield")));
        Form take = new Form();
        List<KettleField> added = new ArrayList<>();
        for (String what : List.of("result", "error", "exitvalue")) {
            String name = step.text(what + "fieldname").fixed();
            if (!name.isEmpty()) {
                added.add(rows.fields()
                        .add(new KettleField(name, what.equals("exitvalue") ? KettleType.INTEGER : KettleType.STRING)));
                take.and(added.get(added.size() - 1).name(), what);
            }
        }
        rows.add(
                "for-each",
                each(
                                params,
                                Form.of(
                                        "shell",
                                        Form.of("command", command)
                                                .and("into", "result")
                                                .and("errors", "error")
                                                .and("status", "exitvalue")))
                        .andAny("take", take));
        for (KettleField field : added) {
            rows.set(
                    field,
                    field.type() == KettleType.INTEGER
                            ? field.column().cast("integer")
                            : field.column().in("replace", "\n", options.text("outputlinedelimiter")));
        }
    }

    private static void mail(KettleStep step) {
        Xml options = step.options();
        options.ignore("include_date", "only_comment", "use_Priority", "use_secure_auth");
        Refusal.when(!options.text("destinationBCc").isEmpty(), "a blind copy");
        Refusal.when(!options.text("sourcewildcard", "dynamicWildcard").isEmpty(), "attaching files by a pattern");
        Form params = new Form();
        Function<String, @Nullable Template> from = option ->
                options.text(option).isEmpty() ? null : parameter(params, "row." + option, field(step, option));
        Expr recipients = options.text("destinationCc").isEmpty()
                ? field(step, "destination")
                : field(step, "destination").op("||", " ").op("||", field(step, "destinationCc"));
        boolean account = options.flag("use_auth");
        String secured = options.is("secureconnectiontype", "SSL") ? "tls" : "starttls";
        Form mail = Form.of(
                        "to", parameter(params, "row.to", recipients.in("trim").in("regexp_replace", "[\\s,;]+", ",")))
                .andAny("from", from.apply("replyto"))
                .andAny("subject", from.apply("subject"))
                .andAny("host", from.apply("server"))
                .andAny("port", from.apply("port"))
                .and("security", account && options.flag("use_secure_auth") ? secured : "none")
                .andAny("user", account ? from.apply("auth_user") : null)
                .andAny(
                        "password",
                        account
                                ? parameter(
                                        params,
                                        "row.password",
                                        step.input()
                                                .field(Passwords.reveal(options.text("auth_password")))
                                                .column())
                                : null)
                .andAny(
                        "attach",
                        options.flag("isFilenameDynamic")
                                ? from.apply("dynamicFieldname")
                                : step.text("sourcefilefoldername"));
        Form notify =
                Form.of("mail", mail).andAny("message", from.apply("comment")).and("quiet", "0s");
        step.input().add("for-each", each(params, Form.of("notify", notify)));
    }

    private static void delay(KettleStep step) {
        String unit = switch (step.options().text("scaletime")) {
            case "milliseconds" -> "ms";
            case "minutes" -> "m";
            case "hours" -> "h";
            default -> "s";
        };
        step.input()
                .add(
                        "for-each",
                        each(
                                new Form(),
                                Form.of(
                                        "pause",
                                        step.scope()
                                                .number(step.options().text("timeout"), 0)
                                                .plus(unit))));
    }
}
