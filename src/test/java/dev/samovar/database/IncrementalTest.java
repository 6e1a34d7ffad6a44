package dev.samovar.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class IncrementalTest {
    private static final String TABLE = "table: t, incremental: {column: c}";

    @TempDir
    Path folder;

    private TestProject project;
    private TestDatabase database;
    private TestProject.Outcome last;
    private int linesSeen;

    @BeforeEach
    void makeProject() {
        project = new TestProject(folder);
    }

    private void open(Product product, String cursorType) {
        database = product.addTo(project, "local")
                .execute("create table t (v varchar(20), c " + cursorType + ")", "create index by_c on t (c)");
    }

    private void insert(String rows) {
        database.execute("insert into t (v, c) values " + rows);
    }

    private TestProject.Outcome attempt(String source, String... arguments) {
        project.write(
                "route.yaml",
                "params: {p: a}\nfrom: {" + source + "}\nsteps: [select: v]\n"
                        + "to: {csv: out.csv, append: true, header: false}\n");
        List<String> command = new ArrayList<>(List.of("run", "route.yaml"));
        command.addAll(List.of(arguments));
        return project.samovar(command.toArray(String[]::new));
    }

    /** The values of v that one more run delivers. */
    private List<String> run(String source, String... arguments) {
        last = attempt(source, arguments).succeeded();
        List<String> lines = project.read("out.csv").lines().toList();
        List<String> added = lines.subList(linesSeen, lines.size());
        linesSeen = lines.size();
        return added;
    }

    private List<String> run() {
        return run(TABLE);
    }

    private String state() {
        return project.samovar("state").succeeded().out();
    }

    @ParameterizedTest
    @CsvSource({
        "SQLITE, timestamp", "SQLITE, text", "SQLITE, ''", "H2, timestamp", "POSTGRES, timestamp",
        "POSTGRES, timestamptz", "POSTGRES, varchar(30)", "MARIADB, datetime(6)", "MARIADB, timestamp null",
                "MYSQL, datetime"
    })
    void eachChangeIsDeliveredOnce(Product product, String type) {
        open(product, type);
        assertThat(run()).isEmpty();
        insert("('old', '2024-04-01 09:00:00'), ('a', '2024-05-01 10:00:00'), ('twin', '2024-05-01 10:00:30'),"
                + " ('none', null), ('future', '2037-01-01 00:00:00')");
        assertThat(run()).containsExactlyInAnyOrder("old", "a", "twin", "none", "future");
        assertThat(run()).isEmpty();
        assertThat(state()).contains("table", "watermark 2024-05-01 ");

        insert("('twin', '2024-05-01 10:00:30'), ('late', '2024-05-01 09:50:30'), ('none', null)");
        insert("('too late', '2024-05-01 09:50:29')");
        assertThat(run()).containsExactlyInAnyOrder("twin", "late", "none");

        database.execute("update t set v = 'b' where v = 'a'");
        assertThat(run()).containsExactly("b");
        database.execute("update t set v = 'a' where v = 'b'");
        assertThat(run()).containsExactly("a");

        insert("('later', '2024-06-02 08:00:00'), ('sooner', '2024-05-30 08:00:00')");
        assertThat(run()).containsExactly("sooner", "later");
        assertThat(run()).isEmpty();
        assertThat(last.err()).containsPattern("from table +4 +0 +4");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, timestamp", "POSTGRES, bigint", "MARIADB, datetime", "MARIADB, bigint unsigned"})
    void writersThatCommitLateAndOutOfOrderLoseNothing(Product product, String type) throws SQLException {
        open(product, type);
        boolean ids = type.startsWith("bigint");
        String source = "table: t, incremental: {column: c, overlap: " + (ids ? "12" : "12s") + "}";
        Random random = new Random(5);
        List<Connection> writers = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            writers.add(database.connect());
            writers.get(i).setAutoCommit(false);
        }
        List<String> delivered = new ArrayList<>();
        for (int tick = 0; tick < 150; tick++) {
            // A writer's turn comes round again within the overlap, and it must have committed by then.
            Connection writer = writers.get(tick % writers.size());
            writer.commit();
            String cursor =
                    ids ? "" + tick : "'" + LocalDateTime.of(2024, 5, 1, 23, 59).plusSeconds(tick) + "'";
            Sql.execute(writer, "insert into t values ('" + tick + "', " + cursor + "), ('twin', " + cursor + ")");
            writers.get(random.nextInt(writers.size())).commit();
            if (random.nextInt(10) == 0) {
                delivered.addAll(run(source));
            }
        }
        for (Connection writer : writers) {
            writer.commit();
            writer.close();
        }
        delivered.addAll(run(source));
        assertThat(delivered).containsExactlyInAnyOrderElementsOf(database.rows("select v from t"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRES", "MARIADB"})
    void aCursorOfDatesOverlapsByWholeDays(Product product) {
        open(product, "date");
        insert("('a', '2024-05-01'), ('b', '2024-05-02')");
        assertThat(run()).containsExactly("a", "b");
        insert("('before midnight', '2024-05-01'), ('c', '2024-05-02')");
        assertThat(run()).containsExactly("before midnight", "c");
        assertThat(run()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, timestamp", "POSTGRES, timestamptz", "MARIADB, datetime"})
    void theWatermarkFollowsTheServersClock(Product product, String type) {
        open(product, type);
        project.write("samovar.yaml", project.read("samovar.yaml") + "timezone: Asia/Shanghai\n");
        project.clock(Clock.fixed(Instant.parse("2099-01-01T00:00:00Z"), ZoneOffset.UTC));
        insert("('a', current_timestamp), ('future', current_timestamp + interval '30' hour)");
        assertThat(run()).hasSize(2);
        insert("('b', current_timestamp)");
        assertThat(run()).containsExactly("b");
        assertThat(state()).contains("watermark 20").doesNotContain("yet");
    }

    @Test
    void postgresValuesAreRecognisedHoweverTheyAreFetched() {
        database = Product.POSTGRES
                .addTo(project, "local")
                .execute(
                        "create table t as select 'a' v, 1 c, 1.50 n, 0.1::real r, 1e-7::float8 d, now() z, true b, 'x'::bytea y,"
                                + " '{\"a\": 1}'::jsonb j, array[1, 2] l, 'x'::char(3) p, interval '1 day' i, localtime h");
        assertThat(run()).containsExactly("a");
        assertThat(run()).isEmpty();
    }

    @Test
    void aDateOfZerosIsRejectedOnce() {
        open(Product.MARIADB, "datetime");
        String route = "from: {" + TABLE + "}\nto: {csv: out.csv, append: true}\non-error: {reject: bad.csv}";
        insert("('a', '2024-05-01 10:00:00')");
        project.run(route).succeeded();
        insert("('zero', '0000-00-00 00:00:00')");
        project.run(route).succeeded();
        project.run(route).succeeded();
        assertThat(project.read("bad.csv")).containsOnlyOnce("zero");
    }

    @Test
    void sqliteTextMayHaveAnyIsoSpelling() {
        open(Product.SQLITE, "timestamp");
        insert("('a', '2024-05-01 10:00:00.5')");
        assertThat(run()).containsExactly("a");
        insert("('T', '2024-05-01T10:00:01'), ('west', '2024-04-30T23:58:00-10:00'), ('empty', ''),"
                + " ('early', '2024-05-01T17:00:00+08:00'), ('stray', '05/01/2024')");
        assertThat(run()).containsExactlyInAnyOrder("T", "west", "empty", "stray");
        last.says("\"05/01/2024\", which is not a time");
        database.execute("delete from t where v <> 'a'");
        assertThat(run()).isEmpty();
    }

    @Test
    void theHourThatComesTwiceIsNotLost() {
        open(Product.SQLITE, "timestamp");
        project.write("samovar.yaml", project.read("samovar.yaml") + "timezone: America/New_York\n");
        project.clock(Clock.fixed(Instant.parse("2024-11-03T05:59:00Z"), ZoneOffset.UTC));
        insert("('a', '2024-11-03 00:59:00'), ('summer', '2024-11-03 01:58:00')");
        assertThat(run()).hasSize(2);
        project.clock(Clock.fixed(Instant.parse("2024-11-03T06:05:00Z"), ZoneOffset.UTC));
        insert("('winter', '2024-11-03 01:01:00')");
        assertThat(run()).containsExactly("winter");
    }

    @Test
    void anIdleRunLeavesTheWatermarkAlone() {
        open(Product.SQLITE, "timestamp");
        project.clock(Clock.fixed(Instant.parse("2024-05-01T10:05:00Z"), ZoneOffset.UTC));
        insert("('a', '2024-05-01 10:00:00'), ('ahead', '2024-05-01 12:00:00')");
        run();
        project.clock(Clock.systemUTC());
        assertThat(run()).isEmpty();
        assertThat(state()).contains("watermark 2024-05-01 10:00:00 in c");
    }

    @Test
    void onlyACommitMovesIt() {
        open(Product.SQLITE, "integer");
        insert("('a', 1), ('b', 2)");
        project.run("from: {" + TABLE + "}\nsteps: [abort: {where: c = 2, message: no}]\nto: {table: u}")
                .failed(1);
        project.write("route.yaml", "from: {" + TABLE + "}\nto: {table: u}");
        assertThat(project.samovar("preview", "route.yaml", "--format", "csv").out())
                .contains("a,1");
        project.samovar("check", "route.yaml").succeeded();
        assertThat(state()).isEmpty();
        project.samovar("run", "route.yaml").succeeded();
        project.samovar("run", "route.yaml").succeeded();
        assertThat(database.rows("select v from u")).containsExactly("a", "b");
        project.run("from: {" + TABLE + "}\nto: {csv: out.csv}").failed(2, "each run overwrites");
    }

    @Test
    void theStateHoldsOnlyTheOverlap() throws Exception {
        open(Product.SQLITE, "integer");
        database.execute("with recursive n (i) as (select 1 union all select i + 1 from n where i < 30000)"
                + " insert into t select i, i from n");
        assertThat(run()).hasSize(30_000);
        assertThat(Files.size(project.path(".samovar/state.db"))).isLessThan(64_000);
        insert("('late', 29000), ('too late', 28999)");
        assertThat(run("table: t, incremental: {column: c, overlap: 20000}")).containsExactly("late");
        assertThat(run("table: t, incremental: {column: c, overlap: 0}")).isEmpty();
        database.execute("delete from t");
        run();
        last.says("If its ids start anew");
    }

    @Test
    void manyRowsOfOneMomentAreAllRecognised() {
        open(Product.SQLITE, "text");
        database.execute("with recursive n (i) as (select 1 union all select i + 1 from n where i < 40000)"
                + " insert into t select i % 7, '2024-05-01 10:00:00' from n");
        assertThat(run()).hasSize(40_000);
        insert("('3', '2024-05-01 10:00:00')");
        assertThat(run()).containsExactly("3");
    }

    @Test
    void anEditedSourceGoesOnOrSaysWhyItCannot() {
        open(Product.SQLITE, "integer");
        insert("('a', 1)");
        assertThat(run("query: 'select v, c from t', incremental: c")).containsExactly("a");
        insert("('b', 2)");
        assertThat(run("query: 'select c, 1 as one, v from t -- more', incremental: c"))
                .containsExactly("b");
        last.says("the query has changed");
        attempt("query: 'select c, 1 as one, v from t', incremental: one").failed(2, "says nothing about \"one\"");
        String narrower = "query: 'select v, c from t', incremental: c";
        attempt(narrower).failed(2, "no longer has the column \"one\"", "samovar state set");
        project.samovar("state", "set", "route.yaml", "2").succeeded();
        insert("('c', 3)");
        assertThat(run(narrower)).containsExactly("c");
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRES", "MARIADB"})
    void eachValueOfAParameterHasItsOwnWatermark(Product product) {
        open(product, "integer");
        insert("('a', 5000), ('b', 1)");
        String source = "query: 'select * from t where v = :p order by v;', incremental: c";
        assertThat(run(source)).containsExactly("a");
        assertThat(run(source, "-p", "p=b")).containsExactly("b");
        assertThat(run(source)).isEmpty();
        project.samovar("state", "set", "route.yaml", "0").failed(2, "--of");
        project.samovar("state", "reset", "route.yaml", "--of", "with b").succeeded();
        assertThat(run(source)).isEmpty();
        assertThat(run(source, "-p", "p=b")).containsExactly("b");
    }

    @Test
    void theWatermarkCanBeGivenSetAndReset() {
        open(Product.SQLITE, "datetime");
        insert("('a', '2024-05-01 10:00:00'), ('b', '2024-05-01 10:00:01'), ('none', null)");
        assertThat(run("table: t, incremental: {column: c, after: 2024-05-01 10:00:00}"))
                .containsExactly("none", "b");
        assertThat(run()).isEmpty();
        project.samovar("state", "set", "route.yaml", "2024-05-01").succeeded().says("2024-05-01 10:00:01");
        assertThat(run()).containsExactly("a", "b");
        project.samovar("state", "set", "route.yaml", "soon").failed(2, "neither an id nor a time");
        project.samovar("state", "reset", "rout.yaml").failed(2, "no file");
        project.samovar("state", "reset", "route.yaml").succeeded();
        project.samovar("state", "set", "route.yaml", "5").failed(2, "after: 5");
        assertThat(run()).hasSize(3);
    }

    @Test
    void keysAndHandledFilesCanBeShownAndReset() {
        String route = "trigger: watch\nfrom: {csv: in/*.csv}\nsteps: [dedup: {by: [v], remember: true}]\n"
                + "to: {csv: out.csv, append: true, header: false}";
        project.write("in/a.csv", "v\n1\n2\n").run(route).succeeded();
        assertThat(project.samovar("state", "route.yaml").out())
                .contains("2 remembered keys", "1 handled file", "in/a.csv");
        project.samovar("state", "reset", "route.yaml").succeeded();
        project.write("in/a.csv", "v\n1\n2\n").run(route).succeeded();
        assertThat(project.read("out.csv")).isEqualTo("1\n2\n1\n2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer   | {column: d}               | no column "d"
            boolean   | c                         | cannot be a cursor
            integer   | {column: c, overlap: 5m}  | overlap: 600000
            text      | {column: c, overlap: 5}   | needs a unit
            integer   | {column: c, after: today} | cannot go on after "today"
            """)
    void wrongOptionsAreNamed(String type, String options, String message) {
        open(Product.SQLITE, type);
        attempt("table: t, incremental: " + options).failed(2, "route.yaml:2", message);
    }
}
