package dev.samovar.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.samovar.data.Batch;
import dev.samovar.data.Origins;
import dev.samovar.engine.Checker;
import dev.samovar.engine.Listener;
import dev.samovar.engine.Plan;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteFiles;
import dev.samovar.engine.Wiring;
import dev.samovar.format.excel.RawWorkbook;
import dev.samovar.problem.Problem;
import dev.samovar.testing.TestProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The parsers that we wrote, each fed through a route. Any bytes may be refused, but only with a Problem. */
public enum Parser {
    CSV("a,b\n1,\"x\"\"y\"\r\n2.50,2021/3/5\n", "title\n\n名;价\n甲;1.234,50\n") {
        @Override
        void prepare(byte[] bytes, TestProject project) {
            project.write("in", bytes).write(ROUTE, "from: {csv: in}\nsteps: [dedup: all]" + LENIENT);
        }
    },
    JSON(
            "[{\"a\":1.5e3,\"b\":{\"c\":[true,null]}},{\"a\":\"\\u00e9\\n\"}]",
            "{\"a\":1}\n{\"a\":-2}\n",
            "var d = [{a: 'x', /* c */ b: 1,}];") {
        @Override
        void prepare(byte[] bytes, TestProject project) {
            String name = bytes.length > 0 && bytes[0] == 'v' ? "in.js" : "in.json";
            project.write(name, bytes).write(ROUTE, "from: {json: " + name + "}" + LENIENT);
        }
    },
    /** The bytes are a sheet's XML, since few changes to a whole workbook would get past its checksums. */
    SHEET(
            "<worksheet><sheetData><row r='1'><c r='A1' t='s'><v>0</v></c><c t='inlineStr'><is><t>b&amp;&#x41;_x000D_</t></is></c></row>"
                    + "<row r='2'><c r='A2' s='1'><v>44260.5</v></c><c r='B2' t='b'><f>1</f><v>1</v></c></row><row><c><v>1.5E-3</v></c>"
                    + "<c t='d'><v>2021-03-05</v></c></row></sheetData><mergeCells><mergeCell ref='A2:A3'/></mergeCells></worksheet>") {
        @Override
        void prepare(byte[] bytes, TestProject project) {
            RawWorkbook book = new RawWorkbook("").strings("<si><t>a</t></si>").format("22");
            project.write("in.xlsx", book.part(RawWorkbook.SHEET, bytes).bytes())
                    .write(ROUTE, "from: {excel: in.xlsx}" + LENIENT);
        }
    },
    EXPRESSION(
            "case when n between 1 and 2.5 then round(n / 3, 2) else cast(t as decimal) end",
            "regexp_replace(substr(t, -2, 1), '(a)+', '$1') || lpad(t, 3, 'x')",
            "format_date(date_add(parse_date(d, 'yyyy-MM-dd'), 1, 'month'), 'yy') like '2_%' or n not in (1, null)",
            "format_number(power(n, 2) % 7, '#,##0.00')") {
        @Override
        void prepare(byte[] bytes, TestProject project) {
            String quoted = String.valueOf(
                    JsonStringEncoder.getInstance().quoteAsString(new String(bytes, StandardCharsets.UTF_8)));
            project.write(ROUTE, ROWS + "steps: [set: {x: \"" + quoted + "\"}]" + LENIENT);
        }
    },
    /** Only checked, and offline, since a route may name any file or server. */
    ROUTES(
            "params: {p: 1}\ntrigger: {every: 5m}\nfrom: {csv: '${p}.csv', columns: {a: {type: date, format: dd.MM.yy}}}\n"
                    + "steps:\n  - fill: {a: {stat: mean}}\n  - group: {by: [a], compute: {n: sum(b)}}\n  - sort: [a desc]\nto: {table: t, mode: upsert, key: [a]}",
            "flows:\n  a: {from: &x {rows: [[a], [1]]}, steps: [filter: {where: a > :p, else: b}, limit: 1]}\n"
                    + "  c: {from: {stream: b}, steps: [join: {with: *x, match: a}], to: {excel: '${now:yyyy}.xlsx'}}") {
        @Override
        void prepare(byte[] bytes, TestProject project) {
            project.write(ROUTE, bytes);
        }
    };

    private static final String ROUTE = "route.yaml";
    private static final String LENIENT = "\non-error: {reject: bad.csv}";
    private static final String ROWS =
            "from: {rows: [[n, t, d], [1, 甲a, 2021-03-05], [-2.50, '', x], [null, 007, null]]}\n";

    private final List<String> seeds;

    Parser(String... seeds) {
        this.seeds = List.of(seeds);
    }

    List<String> seeds() {
        return seeds;
    }

    abstract void prepare(byte[] bytes, TestProject project);

    /** Jazzer instruments each class as it loads, which must not count against an input's time. */
    public static void fuzzerInitialize() {
        for (String seed : valueOf(System.getProperty("parser")).seeds) {
            fuzzerTestOneInput(seed.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Jazzer's way in. */
    public static void fuzzerTestOneInput(byte[] bytes) {
        valueOf(System.getProperty("parser")).read(bytes, Path.of(""));
    }

    /** Returns why the bytes were refused, or nothing. */
    String read(byte[] bytes, Path folder) {
        TestProject files = new TestProject(folder.toAbsolutePath());
        prepare(bytes, files);
        Request request = Request.toRun(Map.of(), Listener.DEAF).to(Request.Purpose.PREVIEW);
        try (Project project = new Project(folder, files.host())) {
            RouteFile file = RouteFiles.read(files.path(ROUTE), Map.of(), project);
            if (this == ROUTES) {
                Checker.check(file, request, true, project);
                return "";
            }
            Plan plan = Plan.of(file, request, project);
            Wiring wiring = new Wiring(plan, request, project);
            try {
                wiring.through(plan.lines().get(0)).forEach(Parser::spell);
                return "";
            } finally {
                wiring.run().end(null);
            }
        } catch (Problem refusal) {
            assertThat(refusal).hasMessageNotContaining("Samovar has a fault");
            return refusal.getMessage();
        }
    }

    private static void spell(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            Origins.commaSeparated(batch.columns(), row);
        }
    }
}
