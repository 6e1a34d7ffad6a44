package dev.samovar.kettle.steps;

import dev.samovar.kettle.Expr;
import dev.samovar.kettle.Fields;
import dev.samovar.kettle.Form;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.StepType;
import dev.samovar.kettle.Template;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The steps that ask web servers and the file system. */
public final class Outward {
    public static final List<StepType> TYPES = List.of(
            StepType.of("HTTP Http", "HTTP client", "HTTP client", "`http`", Outward::get),
            StepType.of("HTTPPOST HttpPost", "HTTP post", "HTTP post", "`http`", Outward::post),
            StepType.of("Rest", "REST client", "REST client", "`http`", Outward::rest),
            StepType.of("GetFileNames", "Get file names", "获取文件名", "`list-files`, `file-info`", Outward::fileNames),
            StepType.of("FileExists", "File exists", "检查文件是否存在", "`file-info`", Outward::fileExists));

    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "XML", "application/xml",
            "JSON", "application/json",
            "OCTET STREAM", "application/octet-stream",
            "XHTML", "application/xhtml+xml",
            "FORM URLENCODED", "application/x-www-form-urlencoded",
            "ATOM XML", "application/atom+xml",
            "SVG XML", "application/svg+xml",
            "TEXT XML", "text/xml");

    private Outward() {}

    private static void get(KettleStep step) {
        call(
                step,
                new Form()
                        .andAny("query", pairs(step, step.options().all("lookup/arg"), "parameter", "name"))
                        .andAny("row-headers", pairs(step, step.options().all("lookup/header"), "parameter", "name")));
    }

    private static void post(KettleStep step) {
        Xml options = step.options();
        Refusal.when(options.flag("postafile"), "posting a file");
        Map<Boolean, List<Xml>> arguments =
                options.all("lookup/arg").stream().collect(Collectors.partitioningBy(one -> one.flag("header")));
        String body = options.text("requestEntity");
        Form form = body.isEmpty()
                ? pairs(step, arguments.getOrDefault(false, List.of()), "parameter", "name")
                : new Form();
        call(
                step,
                Form.of("method", "POST")
                        .andAny("query", pairs(step, options.all("lookup/query"), "parameter", "name"))
                        .andIf(form.isEmpty(), "headers", Form.of("Content-Type", "text/xml"))
                        .andAny(
                                "row-headers",
                                pairs(step, arguments.getOrDefault(true, List.of()), "parameter", "name"))
                        .andAny("body", body.isEmpty() ? null : textOf(step, body))
                        .andAny("form", form));
    }

    private static void rest(KettleStep step) {
        Xml options = step.options();
        options.ignore("preemptive");
        Refusal.when(options.flag("dynamicMethod"), "a method from a field");
        Refusal.when(!options.text("trustStoreFile").isEmpty(), "a trust store");
        Refusal.when(options.has("matrixParameters/matrixParameter"), "a matrix parameter");
        Template method = step.text("method");
        boolean sends = !method.toString().matches("GET|HEAD|OPTIONS|DELETE|")
                && !options.text("bodyField").isEmpty();
        call(
                step,
                new Form()
                        .andIf(!method.toString().matches("GET|"), "method", method)
                        .andAny("query", pairs(step, options.all("parameters/parameter"), "name", "field"))
                        .andIf(
                                sends,
                                "headers",
                                Form.of(
                                        "Content-Type",
                                        MEDIA_TYPES.getOrDefault(options.text("applicationType"), "text/plain")))
                        .andAny("row-headers", pairs(step, options.all("headers/header"), "name", "field"))
                        .andAny("body", sends ? textOf(step, options.text("bodyField")) : null));
    }

    private static Form pairs(KettleStep step, List<Xml> pairs, String name, String field) {
        Form form = new Form();
        pairs.forEach(pair -> form.and(step.scope().text(pair.text(name)), textOf(step, pair.text(field))));
        return form;
    }

    private static Expr textOf(KettleStep step, String field) {
        return step.input().field(field).value().text();
    }

    private static void call(KettleStep step, Form request) {
        Xml options = step.options();
        Pipe rows = step.input();
        Form http = options.flag("urlInField")
                ? Form.of("url-column", rows.field(options.text("urlField")).name())
                : Form.of("url", step.scope().required(options.text("url").strip()));
        http.andAll(request).andIf(!options.text("encoding").matches("(?i)|utf-8"), "encoding", step.text("encoding"));
        if (!options.text("httpLogin").isEmpty()) {
            http.and("user", step.text("httpLogin"))
                    .and("password", step.scope().password(options.text("httpPassword"), step.name()));
        }
        if (!options.text("proxyHost").isEmpty()) {
            http.and(
                    "proxy",
                    step.text("proxyHost").plus(":").plus(step.scope().number(options.text("proxyPort"), 8080)));
        }
        // Kettle limits only the silence between packets, if anything.
        http.and("timeout", "1h");
        result(step, http, "into", "result/name", KettleType.STRING);
        result(step, http, "status", "result/code", KettleType.INTEGER);
        result(step, http, "millis", "result/response_time", KettleType.INTEGER);
        result(step, http, "response-headers", "result/response_header", KettleType.STRING);
        // No status is an error to Kettle.
        KettleField status = http.has("status") ? null : rows.helper("status", KettleType.INTEGER);
        rows.add("http", status == null ? http : http.and("status", status.name()));
        rows.drop(status == null ? List.of() : List.of(status.name()));
    }

    private static void result(KettleStep step, Form http, String option, String path, KettleType type) {
        String name = step.text(path).fixed();
        if (!name.isEmpty()) {
            http.and(
                    option,
                    step.input().fields().add(new KettleField(name, type)).name());
        }
    }

    private static void fileNames(KettleStep step) {
        Xml options = step.options();
        options.ignore("isaddresult", "doNotFailIfNoFile", "dynamic_include_subfolders", "file");
        Pipe rows;
        if (options.flag("filefield")) {
            Function<String, Expr> mask =
                    tag -> options.text(tag).isEmpty() ? Expr.text("") : textOf(step, options.text(tag));
            rows = list(
                    step,
                    step.input(),
                    textOf(step, options.text("filename_Field")),
                    mask.apply("wildcard_Field"),
                    mask.apply("exclude_wildcard_Field"),
                    options.flag("dynamic_include_subfolders"));
        } else {
            List<Pipe> parts = listed(step);
            rows = parts.get(0);
            rows.union(parts.subList(1, parts.size()));
        }
        String path =
                rows.fields().known().get(rows.fields().known().size() - 1).name();
        Form facts = new Form();
        for (String column :
                "short_filename name STRING,path folder STRING,type kind STRING,exists exists BOOLEAN,ishidden hidden BOOLEAN,isreadable readable BOOLEAN,iswriteable writable BOOLEAN,lastmodifiedtime modified DATE,size size INTEGER,extension extension STRING,uri uri STRING"
                        .split(",", -1)) {
            String[] parts = column.split(" ", -1);
            facts.and(
                    rows.fields()
                            .add(new KettleField(parts[0], KettleType.valueOf(parts[2])))
                            .name(),
                    parts[1]);
        }
        rows.add("file-info", Form.of("path", path).and("set", facts));
        rows.append("rooturi", new Value(Expr.text("file:///"), KettleType.STRING));
        if (options.flag("rownum") && !options.text("rownum_field").isEmpty()) {
            rows.add(
                    "sequence",
                    rows.fields()
                            .add(new KettleField(options.text("rownum_field"), KettleType.INTEGER))
                            .name());
        }
        if (options.number("limit", 0) > 0) {
            rows.add("limit", options.number("limit", 0));
        }
    }

    private static List<Pipe> listed(KettleStep step) {
        List<Pipe> parts = new ArrayList<>();
        for (Xml list : step.options().all("file")) {
            for (int line = 0; line < list.texts("name").size(); line++) {
                Pipe rows = step.source(Form.of("generate", 1), Fields.of(List.of()));
                Expr folder = FilePaths.path(FilePaths.at(list, "name", line), step.scope())
                        .expression();
                Expr include =
                        step.scope().text(FilePaths.at(list, "filemask", line)).expression();
                Expr exclude = step.scope()
                        .text(FilePaths.at(list, "exclude_filemask", line))
                        .expression();
                boolean required = FilePaths.at(list, "file_required", line).equals("Y");
                if (required) {
                    KettleField path = rows.helper("path", new Value(folder, KettleType.STRING));
                    rows.add("file-info", Form.of("path", path.name()).and("set", Form.of("_exists", "exists")))
                            .add(
                                    "abort",
                                    Form.of("where", Expr.column("_exists").not())
                                            .and("message", "a required file is missing"));
                }
                parts.add(list(
                        step,
                        rows,
                        folder,
                        include,
                        exclude,
                        FilePaths.at(list, "include_subfolders", line).equals("Y")));
                rows.drop(required ? List.of("_path", "_exists") : List.of());
            }
        }
        if (parts.isEmpty()) {
            throw new Refusal("no file is named");
        }
        return parts;
    }

    private static Pipe list(KettleStep step, Pipe rows, Expr folder, Expr include, Expr exclude, boolean deep) {
        String filter = step.options().text("filter/filterfiletype");
        return rows.add(
                "list-files",
                Form.of("folder", folder)
                        .and("include", include)
                        .andIf(!exclude.equals(Expr.text("")), "exclude", exclude)
                        .andIf(deep, "deep", true)
                        .andIf(!filter.equals("only_files"), "take", filter.equals("only_folders") ? "folders" : "all")
                        .and(
                                "into",
                                rows.fields()
                                        .add(new KettleField("filename", KettleType.STRING))
                                        .name()));
    }

    private static void fileExists(KettleStep step) {
        Xml options = step.options();
        options.ignore("addresultfilenames");
        Pipe rows = step.input();
        String path = rows.field(options.text("filenamefield")).name();
        Form facts = Form.of(
                rows.fields()
                        .add(new KettleField(step.text("resultfieldname").fixed(), KettleType.BOOLEAN))
                        .name(),
                "exists");
        if (options.flag("includefiletype")
                && !options.text("filetypefieldname").isEmpty()) {
            facts.and(
                    rows.fields()
                            .add(new KettleField(options.text("filetypefieldname"), KettleType.STRING))
                            .name(),
                    "kind");
        }
        rows.add("file-info", Form.of("path", path).and("set", facts));
    }
}
