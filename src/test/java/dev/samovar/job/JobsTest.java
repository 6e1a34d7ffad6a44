package dev.samovar.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.camel.Runner;
import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFiles;
import dev.samovar.engine.RouteRun;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Node;
import dev.samovar.spec.Variables;
import dev.samovar.spec.Yaml;
import dev.samovar.state.History;
import dev.samovar.state.Report;
import dev.samovar.testing.Serving;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobsTest {
    private static final String ENDLESS =
            "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) as c from n";

    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder).write("copy.yaml", """
                params: {name: none}
                from: {rows: [{a: "${name}"}]}
                to: {csv: "out/${name}.csv"}
                """);
    }

    private TestProject.Outcome tasks(String... tasks) {
        return project.run("tasks:\n  - " + String.join("\n  - ", tasks) + "\n");
    }

    @Test
    void laterTasksSeeWhatWasSet() {
        tasks(
                        "sql: \"create table t(a text, b integer); insert into t values ('x;y', 2), ('o''k', null)\"",
                        "set: {query: 'select count(*), max(b) from t', into: [n, most], compute: {next: ':most + 1'}}",
                        "{log: '${n} rows, next ${next}', if: ':n > 1'}",
                        "{log: '${env:UNSET}', if: ':n > 10'}",
                        "for-each: {query: 'select a, b from t', as: [a, b], tasks: [sql: 'insert into t values (:a, :b)']}",
                        "check: {query: 'select count(*) from t where b is null', expect: 2}",
                        "check: {query: 'select min(a) from t', expect: \"like 'o%'\"}",
                        "check: {query: 'select count(*) from t'}")
                .succeeded()
                .says("2 rows, next 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            check: {query: select 0, message: empty}      | empty (the query gave "0")
            check: {query: select 1 where 0, expect: '>0'} | no row
            check: {file: absent.csv}                     | there is no file absent.csv
            check: 1 > 2                                  | is not true
            set: {query: select 1 union select 2, into: a} | more than one row
            wait-for: {file: absent.csv, within: 1ms}     | limit of 1ms
            shell: [sh, -c, 'echo oops; exit 3']          | oops
            shell: ls -l                                  | items of a list
            file: {copy: absent.csv, to: b.csv}           | optional: true
            {fail: no good, name: last}                   | the task "last" failed
            """)
    void aFailedTaskEndsTheJob(String task, String message) {
        tasks(task, "run: copy.yaml").failed(1, message);
        assertThat(project.path("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            log: ${nothing}                              | no variable "nothing"
            sql: select :nothing                         | no parameter "nothing"
            sql: {db: other, statement: select 1}        | no connection "other"
            run: cpy.yaml                                | no file or folder cpy.yaml
            run: {route: copy.yaml, params: {nme: x}}    | Did you mean "name"
            run: route.yaml                              | route.yaml runs route.yaml
            do: [{log: x, if: ':nothing = 1'}]           | no parameter "nothing"
            {log: x, on-failure: [shel: ls]}             | Did you mean "shell"
            """)
    void aMistakeAnywhereStopsTheJobBeforeItStarts(String task, String message) {
        tasks("run: copy.yaml", task).failed(2, "route.yaml:3", message);
        assertThat(project.path("out")).doesNotExist();
    }

    @Test
    void runsAddUpAndEachHasItsHistory() {
        tasks("for-each: {in: [a, b], as: name, tasks: [run: copy.yaml]}")
                .succeeded()
                .says("out/a.csv, out/b.csv");

        History history = new History(project.path(".samovar"));
        assertThat(history.of("copy.yaml", 9)).hasSize(2);
        assertThat(history.of("route.yaml", 9).get(0).tally()).startsWith("2 rows in, 2 out");
    }

    @Test
    void aWatchedRouteHandlesItsWaitingFiles() {
        project.write("in/a.csv", "n\n1\n")
                .write("watch.yaml", "{trigger: {settle: 0s}, from: {csv: in/*.csv}, to: {csv: 'out/${file.name}'}}");
        tasks("run: watch.yaml").succeeded();
        assertThat(project.path("in/done/a.csv")).exists();
    }

    @Test
    void aFailedScriptChangesNothing() {
        tasks("sql: create table t(a integer primary key)", "sql: insert into t values (1); insert into t values (1)")
                .failed(1, "statement 2");
        assertThat(TestDatabase.local(project).rows("select * from t")).isEmpty();
    }

    @Test
    void aScriptKeepsBodiesWholeAndMayControlItsTransactions() {
        project.write("script.sql", """
                -- a comment; with a semicolon
                begin;
                create table t(a, "end"); create table seen(a);
                create trigger copy after insert on t begin
                  insert into seen values (case when new.a > 0 then 'plus' end);
                  insert into seen values ('again');
                end;
                insert into t values (1, 2);
                commit; vacuum; /* nothing more; */
                """);
        tasks("sql: {file: script.sql}").succeeded();
        assertThat(TestDatabase.local(project).rows("select a from seen")).containsExactly("plus", "again");
    }

    @Test
    void aTaskIsRetriedUntilItWorks() {
        tasks(
                        "set: {values: {n: 0}}",
                        "{do: [set: {compute: {n: ':n + 1'}}, check: ':n = 3'], retries: 5, retry-delay: 1ms}",
                        "log: took ${n}")
                .succeeded()
                .says("Retry 2 of 5 in 2ms", "took 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shell: [sh, -c, 'sleep 1000; true']",
                "sql: '" + ENDLESS + "'",
                "run: endless.yaml",
                "run: query.yaml",
                "wait-for: never",
                "do: [{wait-for: never, carry-on: true}]"
            })
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTimeoutStopsTheWork(String task) {
        project.write("query.yaml", "{from: {query: '" + ENDLESS + "'}, to: {csv: out.csv}}");
        project.write(
                "endless.yaml", "{from: {generate: 1000000000000}, steps: [filter: random() > 2], to: {csv: out.csv}}");
        tasks("{" + task + ", timeout: 200ms}").failed(1, "timeout of 200ms");
        assertThat(project.path("out.csv")).doesNotExist();
        Serving.until(() -> ProcessHandle.current()
                .descendants()
                .noneMatch(process -> process.info().commandLine().orElse("").contains("sleep 1000")));
    }

    @Test
    void aJobCanBeCancelled() {
        project.write("job.yaml", "{tasks: [log: begun, wait-for: never], on-failure: [log: tidied]}");
        try (Project open = new Project(project.path(""), project.host());
                Runner runner = new Runner(open)) {
            AtomicReference<RouteRun> job = new AtomicReference<>();
            Report report = runner.run(
                    RouteFiles.read(project.path("job.yaml"), Map.of(), open), Request.toRun(Map.of(), new Listener() {
                        @Override
                        public void started(RouteRun run) {
                            job.set(run);
                        }

                        @Override
                        public void said(String message) {
                            Objects.requireNonNull(job.get()).cancel();
                        }
                    }));
            assertThat(report.problem()).hasMessageContaining("cancelled");
            assertThat(report.messages()).containsExactly("begun", "tidied");
        }
    }

    @Test
    void aJobCarriesOnAfterAFailureThatItHandles() {
        project.write("bad.yaml", "from: {csv: absent.csv}");
        tasks("{run: bad.yaml, carry-on: true, on-failure: [log: 'heard ${run_error}']}", "log: went on")
                .succeeded()
                .says("heard bad.yaml", "went on");
    }

    @Test
    void theProjectsDefaultFollowsOnlyTheOutermostRun() {
        project.write("samovar.yaml", "on-failure: {log: 'alarm for ${run_route}'}")
                .write("bad.yaml", "from: {csv: absent.csv}");
        assertThat(tasks("run: bad.yaml").err())
                .contains("alarm for route.yaml")
                .doesNotContain("alarm for bad.yaml");
        project.run("form: {csv: a.csv}").failed(2, "alarm for route.yaml");
        assertThat(project.run("{from: {csv: absent.csv}, on-failure: []}").err())
                .doesNotContain("alarm");
    }

    @Test
    void aRouteStaysPublishedIfWhatFollowsItFails() {
        project.run(
                        "{from: {rows: [{a: 1}]}, to: {csv: out.csv}, on-success: [fail: 'after ${run_out} row'], on-failure: [log: alarm]}")
                .failed(1, "on-success failed", "after 1 row", "alarm");
        assertThat(project.path("out.csv")).exists();
    }

    @Test
    void noShellReadsAnArgument() {
        tasks("shell: {command: [echo, '$(id); * >x'], into: said}", "log: got ${said}")
                .succeeded()
                .says("got $(id); * >x");
    }

    @Test
    void filesGoThereAndBack() {
        project.write("in/甲.csv", "1").write("in/sub/b.csv", "2");
        tasks(
                        "wait-for: {file: in/甲.csv, settle: 0s}",
                        "file: {zip: 'in/**/*.csv', to: all.zip}",
                        "file: {unzip: all.zip, to: back}",
                        "for-each: {files: back/*.csv, tasks: [file: {copy: '${item}', to: '${file.stem}.txt'}]}",
                        "file: {move: back/sub, to: moved}",
                        "file: {delete: in/*.csv, older-than: 1d}",
                        "file: {delete: all.zip}",
                        "file: {make-folder: a/b}")
                .succeeded();
        assertThat(project.read("甲.txt") + project.read("moved/b.csv") + project.read("in/甲.csv"))
                .isEqualTo("121");
        assertThat(project.path("back/sub")).isEmptyDirectory();
        assertThat(project.path("all.zip")).doesNotExist();
        assertThat(project.path("a/b")).isDirectory();
    }

    @Test
    void noFileMovesIfOneWouldReplaceAnother() {
        project.write("in/a", "new").write("in/b", "new").write("to/b", "old");
        tasks("file: {move: in, to: to}").failed(1, "to/b is there already");
        assertThat(project.path("in/a")).exists();
        assertThat(project.read("to/b")).isEqualTo("old");
    }

    @Test
    void anArchiveCannotWriteOutsideItsFolder() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(project.path("a.zip")))) {
            zip.putNextEntry(new ZipEntry("good"));
            zip.putNextEntry(new ZipEntry("../outside"));
        }
        tasks("file: {unzip: a.zip, to: in}").failed(1, "outside the folder");
        assertThat(project.path("in")).isEmptyDirectory();
    }

    @Test
    void theExampleOfEveryTaskBinds() {
        Variables variables = new Variables(Map.of(), name -> "set", Instant.EPOCH.atZone(ZoneOffset.UTC));
        for (Class<? extends Task> kind : Tasks.CATALOG.kinds()) {
            Path example = project.write(
                            "example.yaml", kind.getAnnotation(Kind.class).example())
                    .path("example.yaml");
            Node node = Objects.requireNonNull(Yaml.read(example, "example.yaml"));
            assertThat(new Binder(Tasks.WITH_KINDS, variables)
                            .bind(node, Turn.class)
                            .task())
                    .isInstanceOf(kind);
        }
    }
}
