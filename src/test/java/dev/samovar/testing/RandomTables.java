package dev.samovar.testing;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Seeded tables that exist both as CSV text and in a SQL database (H2), to compare a route with a query.
 *
 * <p>Each has the columns {@code id} (the row's position, from 1), {@code code} (an integer, of which a few are very
 * common), {@code city} (a few texts, mostly Chinese), {@code amount} (two places), {@code due} (a date) and {@code
 * note} (varied text that needs quoting). All but {@code id} have nulls. H2 compares text by UTF-16 unit; for the order
 * of code points, write {@code cast(city as varbinary)}.
 */
public final class RandomTables implements AutoCloseable {
    private static final String COLUMNS =
            "id bigint, code bigint, city varchar, amount decimal(12, 2), due date, note varchar";
    private static final List<String> CITIES = List.of("北京", "北京市", "上海", "深圳", "Zürich", "zug", "ｚ", "𠮷野");
    private static final List<String> PIECES = List.of("a", "B", "茶", "a, b", "\"x\"", "x\ny", "a long shared start ");

    private final Random random;
    private final Connection database;

    public RandomTables(long seed) throws SQLException {
        random = new Random(seed);
        database = DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE");
    }

    /** Makes a table of up to so many rows, now and then of none, and returns it as CSV. */
    public String table(String name, int mostRows) throws SQLException {
        int rows = random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(mostRows);
        try (Statement statement = database.createStatement()) {
            statement.execute("create table " + name + " (" + COLUMNS + ")");
        }
        try (PreparedStatement insert = database.prepareStatement("insert into " + name + " values (?,?,?,?,?,?)")) {
            for (int id = 1; id <= rows; id++) {
                insert.setLong(1, id);
                insert.setObject(2, orNull((long) (Math.pow(random.nextDouble(), 3) * mostRows) - 2));
                insert.setObject(3, orNull(oneOf(CITIES)));
                insert.setObject(4, orNull(BigDecimal.valueOf(25L * (random.nextInt(90) - 20), 2)));
                insert.setObject(5, orNull(LocalDate.of(1969, 12, 20).plusDays(random.nextInt(30))));
                insert.setObject(6, orNull(oneOf(PIECES) + oneOf(PIECES) + oneOf(CITIES)));
                insert.execute();
            }
        }
        return query("select * from " + name + " order by id");
    }

    /** The result of a query, as Samovar writes CSV. */
    public String query(String sql) throws SQLException {
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<@Nullable String> cells = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                cells.add(result.getMetaData().getColumnLabel(column));
            }
            StringBuilder csv = new StringBuilder(line(cells));
            while (result.next()) {
                for (int column = 1; column <= cells.size(); column++) {
                    cells.set(column - 1, result.getString(column));
                }
                csv.append(line(cells));
            }
            return csv.toString();
        }
    }

    /** One of several, by the same seed. */
    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private @Nullable Object orNull(Object value) {
        return random.nextInt(8) == 0 ? null : value;
    }

    private static String line(List<@Nullable String> cells) {
        String line = cells.stream().map(RandomTables::quoted).collect(Collectors.joining(","));
        return (line.isEmpty() ? "\"\"" : line) + "\n";
    }

    private static String quoted(@Nullable String cell) {
        if (cell == null) {
            return "";
        }
        return cell.matches("(?s).*[,\"\n].*") ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }
}
