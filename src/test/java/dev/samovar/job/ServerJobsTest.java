package dev.samovar.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.Serving;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job's SQL on real servers. */
class ServerJobsTest {
    @TempDir
    Path folder;

    private TestProject projectOn(TestDatabase database) {
        return new TestProject(folder).write("samovar.yaml", "connections: {local: " + database.yaml() + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POSTGRES   | language plpgsql as $$ begin if n > 0 then insert into t values (n, word, day); end if; end $$
            MARIADB    | begin if n > 0 then insert into t values (n, word, day); end if; end
            """)
    void aScriptMakesAProcedureThatIsCalledWithBoundValues(DatabaseServer server, String body) {
        TestDatabase database = server.newDatabase();
        projectOn(database)
                .write(
                        "setup.sql",
                        "create table t(n integer, word text, day date);\n"
                                + "create procedure note(n integer, word text, day date) " + body + ";\n"
                                + "insert into t values (1, 'a;b?', '2027-01-04');")
                .run("""
                        params: {word: "'); drop table t; --"}
                        tasks:
                          - sql: {file: setup.sql}
                          - set: {query: "select max(n) + 1, max(day), max(nullif(n, 1)) from t", into: [n, day, nothing]}
                          - sql: "call note(:n, :word, :day); call note(3, :nothing, :nothing)"
                          - {sql: "delete from t; select absent from t", carry-on: true}
                        """)
                .succeeded();
        assertThat(database.rows("select word from t where day = '2027-01-04' order by n"))
                .containsExactly("a;b?", "'); drop table t; --");
        assertThat(database.rows("select n from t where word is null and day is null"))
                .containsExactly("3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POSTGRES   | pg_sleep | pg_stat_activity where state = 'active' and query
            MARIADB    | sleep    | information_schema.processlist where info
            """)
    void aTimeoutEndsTheStatementOnTheServer(DatabaseServer server, String sleep, String running) {
        TestDatabase database = server.newDatabase();
        String slow = "select 1 as slowly from (select " + sleep + "(20) as s) x where s is not null";
        TestProject project =
                projectOn(database).write("slow.yaml", "{from: {query: '" + slow + "'}, to: {csv: out.csv}}");
        for (String task : List.of("sql: '" + slow + "'", "check: {query: '" + slow + "'}", "run: slow.yaml")) {
            project.run("tasks: [{" + task + ", timeout: 700ms}]").failed(1, "timeout of 700ms");
            Serving.until(() -> database.rows("select 1 from " + running + " like concat('%as slow', 'ly%')")
                    .isEmpty());
        }
    }
}
