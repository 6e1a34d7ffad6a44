package dev.samovar.database.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.database.Dialect;
import dev.samovar.database.Select;
import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The databases find the new rows through the cursor's index. */
class SinceTest {
    private static final long LATE = Scale.WALL_CLOCK.parse("2024-05-01 10:00:00", ZoneOffset.UTC);

    private static String planOf(TestDatabase database, String explain, Scale scale) throws SQLException {
        Dialect dialect = Dialect.forUrl(database.url());
        Select select = new Since(new Select("(select * from t) q", List.of()), "c", scale, dialect).select(LATE);
        try (Connection connection = database.connect();
                PreparedStatement statement =
                        new Select(explain + " " + select.sql(), select.values()).prepare(connection, dialect);
                ResultSet rows = statement.executeQuery()) {
            StringBuilder plan = new StringBuilder();
            while (rows.next()) {
                plan.append(rows.getString(rows.getMetaData().getColumnCount())).append('\n');
            }
            return plan.toString();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "integer primary key, ID",
        "integer not null unique, ID",
        "text unique, TEXT",
        "datetime not null unique, TEXT"
    })
    void sqlite(String column, Scale scale, @TempDir Path folder) throws SQLException {
        TestDatabase database =
                TestDatabase.sqlite(folder.resolve("t.db")).execute("create table t (v, c " + column + ")");
        assertThat(planOf(database, "explain query plan", scale))
                .contains("SEARCH t")
                .doesNotContain("SCAN t");
    }

    @Test
    void postgres() throws SQLException {
        TestDatabase database = DatabaseServer.POSTGRES
                .newDatabase()
                .execute(
                        "create table t as select n v, timestamp '2024-04-01' + n * interval '1s' c from generate_series(1, 20000) n",
                        "create index by_c on t (c)",
                        "analyze t");
        assertThat(planOf(database, "explain", Scale.WALL_CLOCK)).contains("Index Cond: (c >=");
    }

    @Test
    void mariadb() throws SQLException {
        TestDatabase database = DatabaseServer.MARIADB
                .newDatabase()
                .execute(
                        "create table t (v int, c datetime, index (c))",
                        "insert into t select seq, '2024-04-01' + interval seq second from seq_1_to_20000");
        assertThat(planOf(database, "explain format=json", Scale.WALL_CLOCK)).contains("\"access_type\": \"range\"");
    }
}
