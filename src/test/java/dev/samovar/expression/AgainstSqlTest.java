package dev.samovar.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.data.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

/** Random expressions over random tables must give what H2 gives. */
class AgainstSqlTest {
    private static final int ROWS = 12;

    /** In these, N stands for a number, T for text and B for a condition. */
    private static final Map<Character, List<String>> FORMS = Map.of(
            'N',
                    List.of(
                            "(N + N)",
                            "(N - N * N)",
                            "(- N)",
                            "abs(N)",
                            "round(N, 1)",
                            "floor(N)",
                            "ceil(N)",
                            "sign(N)",
                            "coalesce(N, N)",
                            "nullif(N, N)",
                            "char_length(T)",
                            "case when B then N else N end"),
            'T',
                    List.of(
                            "upper(T)",
                            "trim(T)",
                            "substr(T, 2, 2)",
                            "left(T, 2)",
                            "right(T, 1)",
                            "lpad(T, 4, '中')",
                            "replace(T, 'a', 'bb')",
                            "concat(T, T)",
                            "coalesce(T, T)",
                            "case when B then T end"),
            'B',
                    List.of(
                            "(B and B)",
                            "(B or B and B)",
                            "(not B)",
                            "(N < N)",
                            "(N = N)",
                            "(N >= N)",
                            "(T <> T)",
                            "(T < T)",
                            "(N between N and N)",
                            "(N not in (N, N))",
                            "(T like '%a_')",
                            "(T is null)",
                            "(N is distinct from N)"));

    private static final Map<Character, List<String>> LEAVES = Map.of(
            'N',
            List.of("m", "(n + 0)", "2", "0.25"),
            'T',
            List.of("t", "'a'", "'b 中'"),
            'B',
            List.of("(m > 0)", "(n <= 1)", "true"));

    private static final List<String> NUMBERS =
            List.of("0", "1", "-1", "2.50", "-0.05", "17", "999999999999.95", "-123456789012345678.5");
    private static final List<String> TEXTS = List.of("a", "ab", " ba ", "中a文", "Banana");

    @Property(tries = 60, seed = "7")
    void givesWhatH2Gives(@ForAll long seed) throws SQLException {
        Random random = new Random(seed);
        List<List<@Nullable String>> table =
                List.of(column(NUMBERS, random), column(NUMBERS, random), column(TEXTS, random));
        Trial trial = new Trial()
                .typed(
                        "m",
                        Type.DECIMAL,
                        table.get(0).stream()
                                .map(text -> text == null ? null : new BigDecimal(text))
                                .toArray())
                .cells("n", table.get(1).toArray(new String[0]))
                .typed("t", Type.TEXT, table.get(2).toArray());
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
                Statement statement = database.createStatement()) {
            load(table, database, statement);
            for (char kind : "NTBNTBNB".toCharArray()) {
                String formula = formula(kind, 3, random);
                List<String> expected = new ArrayList<>();
                try (ResultSet rows = statement.executeQuery("select " + formula + " from sample order by _rowid_")) {
                    while (rows.next()) {
                        expected.add(plain(String.valueOf(rows.getObject(1)), kind));
                    }
                }
                assertThat(trial.all(formula).stream().map(value -> plain(value, kind)))
                        .as(formula)
                        .containsExactlyElementsOf(expected);
            }
        }
    }

    @Property(tries = 500, seed = "7")
    void dividesAsBigDecimalDoes(@ForAll long seed) {
        Random random = new Random(seed);
        BigDecimal dividend = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(14));
        BigDecimal divisor = BigDecimal.valueOf(
                (random.nextLong() >> (45 + random.nextInt(19)) | 1) << random.nextInt(12), random.nextInt(6));
        Trial trial = new Trial().typed("a", Type.DECIMAL, dividend).typed("b", Type.DECIMAL, divisor);
        assertThat(trial.one("a / b"))
                .isEqualTo(Decimals.quotient(dividend, divisor).toPlainString());
        assertThat(trial.one("round_even(a, 2)"))
                .isEqualTo(dividend.setScale(2, RoundingMode.HALF_EVEN).toPlainString());
    }

    @Property(tries = 300, seed = "7")
    void formatsAsDecimalFormatDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> patterns = List.of("0", "#,##0.00", "000.0##", "¥#,###0.#", "#,##0.00;(#,##0.00)", "0,000 元");
        String pattern = patterns.get(random.nextInt(patterns.size()));
        BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(6));
        DecimalFormat format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
        BigDecimal rounded = number.setScale(format.getMaximumFractionDigits(), RoundingMode.HALF_UP);
        assertThat(new Trial().typed("a", Type.DECIMAL, number).one("format_number(a, '" + pattern + "')"))
                .isEqualTo(format.format(rounded));
    }

    private static List<@Nullable String> column(List<String> values, Random random) {
        List<@Nullable String> column = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            column.add(random.nextInt(5) == 0 ? null : values.get(random.nextInt(values.size())));
        }
        return column;
    }

    private static void load(List<List<@Nullable String>> table, Connection database, Statement statement)
            throws SQLException {
        statement.execute("create table sample (m decimal(30, 2), n decimal(30, 2), t varchar(20))");
        try (PreparedStatement insert = database.prepareStatement("insert into sample values (?, ?, ?)")) {
            for (int row = 0; row < ROWS; row++) {
                for (int column = 0; column < table.size(); column++) {
                    insert.setString(column + 1, table.get(column).get(row));
                }
                insert.execute();
            }
        }
    }

    private static String formula(char kind, int depth, Random random) {
        List<String> forms = Objects.requireNonNull((depth == 0 || random.nextInt(6) == 0 ? LEAVES : FORMS).get(kind));
        StringBuilder formula = new StringBuilder();
        for (char sign : forms.get(random.nextInt(forms.size())).toCharArray()) {
            formula.append(FORMS.containsKey(sign) ? formula(sign, depth - 1, random) : sign);
        }
        return formula.toString();
    }

    /** H2 gives a column one scale, where Samovar keeps each value's. */
    private static String plain(String value, char kind) {
        return kind == 'N' && !value.equals("null")
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : value;
    }
}
