package dev.samovar.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to SQLite, whose columns hold anything. */
class SqliteTest {
    private final TestProject project;

    SqliteTest(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    @Test
    void numbersAreNumbersUnlessDigitsWouldBeLost() {
        project.write("in.csv", "n,price,code,card,day\n1,1.50,007,110101199003077777,2021/3/5\n")
                .run("from: {csv: in.csv}\nto: {table: t}")
                .succeeded();
        assertThat(TestDatabase.local(project).rows("select typeof(n), typeof(price), code, typeof(card), day from t"))
                .containsExactly("integer|real|007|text|2021-03-05");
        project.run("from: {table: t}\nto: {csv: out.csv}").succeeded();
        assertThat(project.read("out.csv")).endsWith("\n1,1.50,007,110101199003077777,2021-03-05\n");
    }

    @Test
    void aValueOfAnotherTypeThanItsColumnPassesThrough() {
        TestDatabase.local(project)
                .execute(
                        "create table t (n integer, d date, m timestamp, x)",
                        "insert into t values (1, '2021-02-28', '2021-01-01 10:00:00', 1.5), ('NA', '2021-02-30', 1700000000, '007')");
        project.run("from: {table: t}\nto: [{csv: out.csv}, {table: t}]").failed(1, "is not");
        project.run("from: {table: t}\nto: [{csv: out.csv}, {table: u}]").succeeded();
        assertThat(project.read("out.csv"))
                .isEqualTo("n,d,m,x\n1,2021-02-28,2021-01-01 10:00:00,1.5\nNA,2021-02-30,1700000000,007\n");
    }

    @Test
    void computedColumnsKeepTheirKindOfValue() {
        project.run("from: {query: \"select 1 + 1 as n, '007' as code, null as none, 0.5 as half\"}\nto: {table: t}")
                .succeeded();
        assertThat(TestDatabase.local(project).rows("select typeof(n), code, typeof(half) from t"))
                .containsExactly("integer|007|real");
    }

    @Test
    void neitherReadingNorAFailedRunMakesTheFile() {
        project.run("from: {table: t}\nto: {csv: out.csv}").failed(1, "Its file is not there yet");
        project.write("in.csv", "n\n1\nx\n")
                .run("from: {csv: in.csv, columns: {n: integer}}\nto: {table: t}")
                .failed(1);
        project.run("from: {csv: in.csv}\nto: {table: t, mode: update, key: [n]}")
                .failed(1, "no table");
        assertThat(project.path("data-out/local.db")).doesNotExist();
    }

    @Test
    void twoNamesForOneFileShareATransaction() {
        project.write("samovar.yaml", "connections: {same: 'jdbc:sqlite:./data-out/local.db'}");
        project.run("from: {rows: [{n: 1}]}\nto: [{table: t}, {table: u, db: same}]")
                .succeeded();
        assertThat(TestDatabase.local(project).rows("select * from t, u")).containsExactly("1|1");
    }

    @Test
    void aWrongConnectionIsAMistake() {
        project.run("from: {table: t, db: locl}\nto: {csv: out.csv}")
                .failed(2, "route.yaml:1", "Did you mean \"local\"?");
        project.write("samovar.yaml", "connections: {local: 'jdbc:nothing://u:hunter2@host'}");
        assertThat(project.run("from: {table: t}\nto: {csv: out.csv}")
                        .failed(2, "lib/")
                        .err())
                .doesNotContain("hunter2");
    }

    @Test
    void aKeyedModeNeedsAKey() {
        project.run("from: {rows: [{n: 1}]}\nto: {table: t, mode: upsert}").failed(2, "key: [n]");
    }

    @Test
    void checkFindsAColumnThatTheTableLacksAndChangesNothing() {
        TestDatabase local = TestDatabase.local(project).execute("create table t (phone text)");
        project.write("route.yaml", "from: {rows: [{phnoe: 1}]}\nto: {table: t}");
        project.samovar("check", "route.yaml").failed(2, "route.yaml:2", "Did you mean \"phone\"?");
        project.samovar("preview", "route.yaml").succeeded();
        assertThat(local.rows("pragma journal_mode")).containsExactly("delete");
    }
}
