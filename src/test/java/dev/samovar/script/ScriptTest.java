package dev.samovar.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.engine.Listener;
import dev.samovar.engine.Plan;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteFiles;
import dev.samovar.engine.RouteRun;
import dev.samovar.engine.Wiring;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
    private final TestProject project;

    ScriptTest(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private static String script(String code, String more) {
        return "script: {code: '" + code.replace("'", "''") + "', " + more + "}";
    }

    @Test
    void setsColumnsAndLeavesTheOthersAsTheyCame() {
        String step = script(
                "const twice = row['unit price'] * 2; sum += twice; total = sum; if (id == '007') note = {a: [1]}",
                "start: var sum = 0, set: {total: decimal, note: text}");
        String csv = "id,unit price\n007,1.50\n123456789012345678,2\n";
        String wanted = "id,unit price,total,note\n007,1.50,3,\"{\"\"a\"\":[1]}\"\n123456789012345678,2,7,\n";
        assertThat(project.apply(csv, step)).isEqualTo(wanted);
        assertThat(project.strained().apply(csv, step)).isEqualTo(wanted);
    }

    @Test
    void seesTheRowsOfManyBatchesInOrder() {
        project.run(
                        "from: {generate: 20000}\nsteps: [sequence: n, {script: {start: sum = 0, code: 'total = sum += n', set: {total: integer}}}]\nto: {csv: out.csv}")
                .succeeded();
        assertThat(project.read("out.csv")).startsWith("n,total\n1,1\n2,3\n").endsWith("\n20000,200010000\n");
    }

    @Test
    void dropsAndEmitsRows() {
        String step = script(
                "for (const part of text.split(' ')) { word = part; if (word != 'x') emit() } drop()",
                "end: word = 'END'; emit(), set: {word: text}");
        assertThat(project.strained().apply("text\na b\nx\n", step)).isEqualTo("text,word\na b,a\na b,b\nx,END\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            if (a == 2) throw 'no twos'          | 1 | in.csv:3         | line 1 of the script: no twos
            b = a / 2                            | 1 | in.csv:2         | "0.5" is not an integer
            b = (                                | 2 | route.yaml:3     | line 1 of the script
            b = java.lang.Math.abs(-1)           | 1 | in.csv:2         | "java" is not defined
            function f() { f() } f()             | 1 | in.csv:2         | without end
            """)
    void namesTheLineAndTheRow(String code, int status, String where, String what) {
        project.attempt("a\n1\n2\n", script(code, "set: {b: integer}")).failed(status, where, what);
    }

    @Test
    void usesJavaWhereTheProjectAllowsIt() {
        project.write("samovar.yaml", "java-in-scripts: true");
        assertThat(project.apply("a\n-1\n", script("a = java.lang.Math.abs(a)", "set: {a: integer}")))
                .isEqualTo("a\n1\n");
    }

    @Test
    void anEndlessScriptCanBeCancelled() {
        project.write(
                "route.yaml",
                "from: {generate: 1}\nsteps: [script: 'log(1); for (;;) try { for (;;); } catch (e) {}']");
        List<RouteRun> runs = new ArrayList<>();
        Listener cancelling = new Listener() {
            @Override
            public void said(String message) {
                runs.get(0).cancel();
            }
        };
        try (Project open = new Project(project.path(""), project.host())) {
            Request request = Request.toRun(Map.of(), cancelling);
            RouteFile file = RouteFiles.read(project.path("route.yaml"), Map.of(), open);
            Wiring wiring = new Wiring(Plan.of(file, request, open), request, open);
            runs.add(wiring.run());
            assertThatThrownBy(wiring::runAll).hasMessageContaining("cancelled");
            wiring.run().end(null);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            kettle | substr(upper(name), 1, 99) + indexOf(name, 'n') + lpad(n, '0', 3) | NN LEE1007
            kettle | replace(initCap(name), 'n+', 'N', ' ', '')                        | ANLee
            kettle | date2str(dateAdd(day, 'wd', 1), 'EEE dd.MM.yyyy')                 | Mon 01.02.2021
            kettle | dateDiff(str2date('2020-12-31', 'yyyy-MM-dd'), day, 'm') + ' ' + month(day) | 1 0
            kettle | num2str(str2num('1,234.5'), '0.00') + isEmpty(null) + isNum(name) | 1234.50truefalse
            kettle | getVariable('x', 'none') + row[getInputRowMeta().indexOfValue('N')] | none7
            kettle | name.equals('ann lee') + ' ' + day.getYear()                      | true 121
            kettle-compatible | day.Clone().last_day().dat2str('dd').getInteger() + n.getString() | 317
            """)
    void hasKettlesFunctions(String dialect, String expression, String wanted) {
        String step = script("var out = " + expression, "dialect: " + dialect + ", set: {out: text}");
        assertThat(project.apply(
                        "name,n,day\nann lee,7,2021-01-29\n", "cast: {day: date, n: integer}", step, "select: [out]"))
                .isEqualTo("out\n" + wanted + "\n");
    }

    @Test
    void putsRowsAndSkipsAsKettleDoes() {
        String step = script(
                "trans_Status = a == 2 ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION; var b = 1.9;"
                        + " if (a == 2) { var r = createRowCopy(2); r[0] = 9; r[1] = 8; putRow(r) }",
                "dialect: kettle, set: {b: integer}");
        assertThat(project.apply("a\n1\n2\n3\n", step)).isEqualTo("a,b\n1,1\n9,8\n3,1\n");
    }
}
