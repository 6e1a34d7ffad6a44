package dev.samovar.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB and Samovar read each other's files. */
class ParquetTest {
    private static final String EVERY_TYPE = """
            select i, i % 3 = 0 as flag, (i % 100 - 50)::tinyint as tiny, (4294967295 - i)::uinteger as u32,
              (18446744073709551615 - i)::ubigint as u64, if(i % 7 = 0, null, i / 3) as dbl,
              (i / 8 - 99)::decimal(9, 3) as d9, (-i * 1000.25)::decimal(18, 2) as d18,
              (if(i % 2 = 0, -1, 12345678901234567890.5) * i)::decimal(38, 1) as d38,
              date '1960-01-01' + i::int as day, time '00:00:00.000001' + to_seconds(i) as clock,
              timestamp '1969-12-31 23:00:00.123456' + to_seconds(i) as moment,
              (timestamp '2021-03-05' + to_seconds(i))::timestamp_ms as millis,
              '2021-03-05 01:02:03.123456789'::timestamp_ns as nanos,
              '2021-03-05 01:02:03+08'::timestamptz as instant,
              if(i % 5 = 0, null, '城市' || i % 11) as repeating, md5(i::text) as distinct_text,
              if(i % 2 = 0, '', chr(0)) as empty, unhex(md5(i::text)) as bytes, null::int as nothing
            from range(5000) t(i)""";

    private static Connection duck;

    private TestProject project;

    @BeforeAll
    static void connect() throws SQLException {
        duck = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duck.close();
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private void duckWrites(String query, String options) throws SQLException {
        try (Statement statement = duck.createStatement()) {
            statement.execute(
                    "copy (%s) to '%s' (format parquet, %s)".formatted(query, project.path("in.parquet"), options));
        }
    }

    private List<String> duckReads(String query) throws SQLException {
        String sql = query.replace("$in", "'" + project.path("in.parquet") + "'")
                .replace("$out", "'" + project.path("out.parquet") + "'");
        List<String> values = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    @ParameterizedTest
    @CsvSource({
        "snappy, v1, snappy",
        "zstd, v2, zstd",
        "gzip, v1, gzip",
        "lz4_raw, v2, none",
        "brotli, v1, snappy",
        "uncompressed, v2, snappy"
    })
    void everyTypeGoesThereAndBack(String theirCodec, String version, String ourCodec) throws SQLException {
        duckWrites(
                EVERY_TYPE, "compression %s, parquet_version %s, row_group_size 2048".formatted(theirCodec, version));
        project.run("from: {parquet: in.parquet}\nto: {parquet: out.parquet, compression: " + ourCodec + "}")
                .succeeded();
        assertThat(duckReads("select count(*) from (from $in intersect all from $out)"))
                .containsExactly("5000");
        project.run("from: {parquet: in.parquet}\nto: {csv: theirs.csv}").succeeded();
        project.run("from: {parquet: out.parquet}\nto: {csv: ours.csv}").succeeded();
        assertThat(project.read("ours.csv").equals(project.read("theirs.csv"))).isTrue();
    }

    @Test
    void valuesAreReadAsTheyAreMeant() throws SQLException {
        duckWrites("""
                select 0.1::float as f, '00123' as code, 1.50::decimal(5, 2) as price, {'city': 'Oslo', 'zip': null::int} as address,
                  'ffffffff-0000-4000-8000-000000000001'::uuid as id, '2021-03-05 01:02:03+08'::timestamptz as seen""", "compression snappy");
        project.run("from: {parquet: in.parquet}\nto: {csv: out.csv}").succeeded();
        assertThat(project.read("out.csv"))
                .isEqualTo("f,code,price,address.city,address.zip,id,seen\n"
                        + "0.1,00123,1.50,Oslo,,ffffffff-0000-4000-8000-000000000001,2021-03-04 17:02:03Z\n");
    }

    @Test
    void cellsGetTheTypeThatFitsAllOfThem() throws SQLException {
        project.write(
                "in.csv",
                "n;price;code;day;moment;stray;none\n" + "1;1,5;007;2021/3/5;2021-03-05;1;\n".repeat(9000)
                        + "-2;1.234,56;8;2021年3月6日;2021-03-05 10:00:00;NA;\n");
        project.run("from: {csv: in.csv}\nto: {parquet: out.parquet}").succeeded();
        assertThat(duckReads("select column_type from (describe from $out)"))
                .containsExactly("BIGINT", "DECIMAL(18,2)", "VARCHAR", "DATE", "TIMESTAMP", "VARCHAR", "VARCHAR");
        assertThat(
                        duckReads(
                                "select distinct concat_ws(' ', n, price, code, day, stray) as line from $out order by line collate C"))
                .containsExactly("-2 1234.56 8 2021-03-06 NA", "1 1.50 007 2021-03-05 1");
    }

    @Test
    void listsAreRefusedUnlessLeftOut() throws SQLException {
        duckWrites("select [1, 2] as tags, 7 as n", "compression snappy");
        project.run("from: {parquet: in.parquet}\nto: {csv: out.csv}").failed(1, "without: [tags]");
        project.run("from: {parquet: in.parquet, without: tags}\nto: {csv: out.csv}")
                .succeeded();
        assertThat(project.read("out.csv")).isEqualTo("n\n7\n");
    }

    @Test
    void damageAnywhereNeverCrashes() throws Exception {
        duckWrites(EVERY_TYPE + " limit 20", "compression uncompressed");
        byte[] whole = Files.readAllBytes(project.path("in.parquet"));
        Random random = new Random(1);
        for (int attempt = 0; attempt < 60; attempt++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
            TestProject.Outcome outcome =
                    project.write("in.parquet", damaged).samovar("convert", "in.parquet", "out.csv");
            assertThat(outcome.err()).doesNotContain("Samovar has a fault");
            assertThat(outcome.exit()).as(outcome.err()).isBetween(0, 1);
        }
    }
}
