package dev.samovar.format.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFileTest {
    private static final String IN =
            "id,order,price,day\n007,\"x'); drop table t; --\",1.50,2021/3/5\n8,\"a\\\r\nGO $(x) &y\",,\n";

    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder).write("in.csv", IN);
    }

    private String script(String dialect) {
        project.run("from: {csv: in.csv}\nto: {sql-file: t.sql, create: true, dialect: " + dialect + "}")
                .succeeded();
        return project.read("t.sql");
    }

    @ParameterizedTest
    @CsvSource({"sqlite, jdbc:sqlite::memory:", "standard, jdbc:h2:mem:"})
    void aDatabaseGetsTheValuesAsTheyWere(String dialect, String url) throws SQLException {
        project.write("in.csv", IN + "9,北京,2,2021-03-06\n".repeat(1200));
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script(dialect));
            ResultSet rows = statement.executeQuery("select *, count(*) over () from \"t\" order by 1");
            rows.next();
            assertThat(List.of(
                            rows.getObject(1), rows.getString(2), rows.getDouble(3), rows.getString(4), rows.getInt(5)))
                    .containsExactly("007", "x'); drop table t; --", 1.5, "2021-03-05", 1202);
            rows.next();
            assertThat(rows.getString(2)).isEqualTo("a\\\r\nGO $(x) &y");
            assertThat(rows.getObject(3)).isNull();
        }
    }

    @ParameterizedTest
    @CsvSource({"postgresql, POSTGRES", "mariadb, MARIADB"})
    void aServerGetsTheValuesAsTheyWere(String dialect, DatabaseServer server) {
        TestDatabase database = server.newDatabase().execute(script(dialect).split("(?<=;)\n"));
        assertThat(database.rows("select * from t order by 1"))
                .containsExactly("007|x'); drop table t; --|1.50|2021-03-05", "8|a\\\r\nGO $(x) &y|null|null");
    }

    @Test
    void noClientCanTakeAValueForACommand() {
        assertThat(script("mysql")).contains("`order`", "_utf8mb4 x'615c0d0a").doesNotContain("\\");
        assertThat(script("postgresql")).contains("E'a\\\\\\r\nGO");
        assertThat(script("sqlserver")).contains("N'007'", "nchar(10)").doesNotContain("\nGO", "$(");
        assertThat(script("oracle")).contains("date '2021-03-05'", "chr(38)").doesNotContain("&");
    }
}
