package dev.samovar.camel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.state.Report;
import dev.samovar.testing.Serving;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest {
    private static final String FROM = """
            from: {csv: "in/*.csv", columns: {n: integer}, origin: {line: at}}
            on-error: {reject: bad.csv}
            """;
    private static final String WATCH = "trigger: {settle: 0s}\n";

    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void makeProject() {
        project = new TestProject(folder);
    }

    private void correct(String file, String wrong, String right) {
        assertThat(project.read(file)).contains(wrong);
        project.write(file, project.read(file).replace(wrong, right));
    }

    @Test
    void correctedRowsJoinThePublishedOnesOnce() {
        project.write("in/a.csv", "n;note\n1;a\nx;say \"b\", c \ny;d\n4\n")
                .run(FROM + "to: [{csv: out.csv}, {table: t, mode: replace}, {json: out.json}]")
                .succeeded();
        String published = project.read("out.json");
        correct("bad.csv", "\"x,", "\"2,");
        String saved = project.read("bad.csv");
        project.samovar("retry", "bad.csv").succeeded().says("2 bad rows");
        assertThat(project.read("bad.csv").lines()).hasSize(3);

        // An editor that still has the file open saves the first correction again.
        project.write("bad.csv", "\uFEFF" + saved.replace("\"y,", "\"3,"));
        project.samovar("retry", "bad.csv").succeeded().says("left out 1 row");

        assertThat(project.read("out.csv")).isEqualTo("n,note,at\n1,a,2\n2,\"say \"\"b\"\", c \",3\n3,d,4\n");
        assertThat(TestDatabase.local(project).rows("select n from t")).containsExactly("1", "2", "3");
        assertThat(project.read("out.json")).isEqualTo(published);
        assertThat(project.read("out-retried.json")).contains("say");
        assertThat(project.path("out-retried-2.json")).exists();
    }

    @Test
    void theRejectsOfWatchedFilesKeepTheirOwnColumnsAndTargets() {
        project.write("in/a.csv", "n,v\nx,a\n1,b\n").write("in/b.csv", "v,n\nc,y\n");
        project.run(WATCH + FROM + "to: {csv: \"out/${file.stem}.csv\"}").succeeded();
        correct("bad.csv", "\"x,a", "\"2,a");
        correct("bad.csv", "c,y", "c,3");
        project.samovar("retry", "bad.csv").succeeded();
        assertThat(project.read("out/a.csv")).isEqualTo("n,v,at\n1,b,3\n2,a,2\n");
        assertThat(project.read("out/b.csv")).isEqualTo("v,n,at\nc,3,2\n");
        project.samovar("retry", "bad.csv").succeeded().says("has no rows");
    }

    @Test
    void aTablesRowsGetTheirTypesBack() {
        TestDatabase db = TestDatabase.local(project)
                .execute("create table s (n integer, code text)", "insert into s values (1, '7'), (-2, '8')");
        project.run(
                        "from: {table: s}\nsteps: [validate: {positive: n > 0}]\nto: {json: out.jsonl, append: true}\non-error: {reject: bad.csv}")
                .succeeded();
        db.execute("drop table s");
        correct("bad.csv", "-2,8", "2,8");
        project.samovar("retry", "bad.csv").succeeded();
        assertThat(project.read("out.jsonl")).isEqualTo("{\"n\":1,\"code\":\"7\"}\n{\"n\":2,\"code\":\"8\"}\n");
    }

    @Test
    void aNumberThatOnlyItsNeighboursExplainedIsNotGuessed() {
        project.write("in/a.csv", "n;price\n1;1,50\nx;1.234\n")
                .run(FROM.replace("n: integer", "n: integer, price: decimal") + "to: {csv: out.csv}")
                .succeeded();
        correct("bad.csv", "\"x,", "\"2,");
        project.samovar("retry", "bad.csv").says("decimal");
        assertThat(project.read("out.csv").lines()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dedup: all",
                "sequence: {into: id}",
                "union: [{rows: [{n: 5, at: 0}]}]",
                "fill: {n: {stat: mean}}"
            })
    void aRouteThatNeedsTheOtherRowsIsRefused(String step) {
        project.write("in/a.csv", "n\n1\nx\n")
                .run(FROM + "steps: [" + step + "]\nto: {csv: out.csv}")
                .succeeded();
        project.samovar("retry", "bad.csv").failed(1, "needs the other rows too");
    }

    @Test
    void aRowThatAnotherTargetTookIsNotSentAgain() {
        TestDatabase.local(project).execute("create table t (n integer check (n < 5), at integer)");
        project.write("in/a.csv", "n\n1\n9\n")
                .run(FROM + "to: [{csv: out.csv}, {table: t}]")
                .succeeded();
        project.samovar("retry", "bad.csv").says("stay in bad.csv");
        assertThat(project.read("out.csv")).isEqualTo("n,at\n1,2\n9,3\n");
    }

    @Test
    void aFailedFileGoesUnderItsOwnNameThroughOnlyTheRoutesThatFailed() {
        project.write("routes/all.yaml", WATCH + "from: {csv: in/*.csv}\nto: {csv: all.csv, append: true}")
                .write(
                        "routes/strict.yaml",
                        WATCH + "from: {csv: in/*.csv, columns: {n: integer}}\nto: {csv: \"out/${file.name}\"}");
        project.write("in/a.csv", "n\nx\n").samovar("run").failed(1);
        project.write("in/a.csv", "n\ny\n").samovar("run").failed(1);
        project.write("in/failed/a-2.csv", "n\n2\n").samovar("retry").failed(1, "\"x\"");
        assertThat(project.read("out/a.csv")).isEqualTo("n\n2\n");
        assertThat(project.read("all.csv")).isEqualTo("n\nx\ny\n");
        assertThat(project.path("in/failed").toFile().list()).containsExactlyInAnyOrder("a.csv", "a.csv.error.txt");
    }

    @Test
    void theMonitorCountsRunsAndShowsNoData() throws Exception {
        project.write("routes/a.yaml", WATCH + FROM + "to: {csv: out/a.csv}")
                .write("out", "")
                .write("in/private.csv", "n\n1\nx\n");
        Monitor monitor = new Monitor();
        try (Serving serving = new Serving(project)) {
            monitor.ended(serving.nextReport());
            assertThat(monitor.health(serving.service().routes())).contains("degraded", "\"hindered\":1");
            Files.delete(project.path("out"));
            Report report;
            do {
                report = serving.nextReport();
            } while (report.problem() != null);
            monitor.ended(report);
            assertThat(monitor.health(serving.service().routes())).contains("\"up\"");
        }
        assertThat(monitor.metrics())
                .contains(
                        "samovar_rows_rejected_total{route=\"routes/a.yaml\"} 1.0",
                        "samovar_runs_seconds_count",
                        "samovar_last_success_seconds")
                .doesNotContain("private");
    }
}
