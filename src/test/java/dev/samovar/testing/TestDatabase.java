package dev.samovar.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A database that a test sets up and looks into with plain JDBC. The user and the password may be null. */
public record TestDatabase(String url, String user, String password) {
    public static TestDatabase sqlite(Path file) {
        return new TestDatabase("jdbc:sqlite:" + file.toAbsolutePath(), null, null);
    }

    /** The connection {@code local} of a project. */
    public static TestDatabase local(TestProject project) {
        project.path("data-out").toFile().mkdirs();
        return sqlite(project.path("data-out/local.db"));
    }

    /** Its entry under {@code connections} in samovar.yaml. */
    public String yaml() {
        return "{url: '" + url + "'" + (user == null ? "" : ", user: " + user + ", password: '" + password + "'") + "}";
    }

    /** In MySQL too, names are quoted with double quotes, and a backslash is a plain character. */
    public Connection connect() throws SQLException {
        if (!url.matches("jdbc:(mysql|mariadb):.*")) {
            return DriverManager.getConnection(url, user, password);
        }
        String options = "?allowPublicKeyRetrieval=true&tinyInt1isBit=false"
                + "&sessionVariables=sql_mode='ANSI_QUOTES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES'";
        return DriverManager.getConnection(url.replace("jdbc:mysql:", "jdbc:mariadb:") + options, user, password);
    }

    public TestDatabase execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
            return this;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Each row's values as the driver spells them, with {@code |} between them. */
    public List<String> rows(String query) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(String.valueOf(result.getString(column)));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
