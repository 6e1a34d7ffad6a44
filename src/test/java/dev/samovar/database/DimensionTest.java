package dev.samovar.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DimensionTest {
    private static final String STEP =
            "dimension: {table: dim, db: dw, id: tk, key: {code: code}, track: {city: city}, overwrite: {name: name},"
                    + " valid-from: since, valid-to: until, at: day, version: v, current: latest";
    private static final String HEADER = "code,name,city,day\n";

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRES", "H2"})
    void keepsVersionsAndFindsThemAgain(Product product, @TempDir Path folder) {
        TestProject project = new TestProject(folder);
        TestDatabase database = product.addTo(project, "dw")
                .execute(
                        "create table dim (tk integer, code varchar(3), name varchar(9), city varchar(9), since timestamp, until timestamp, v integer, latest char(1))");
        String rows = HEADER
                + "007,Ann,Oslo,2020-01-01\n,Nobody,Oslo,2020-01-01\n007,Anna,Rome,2022-01-01\n007,Anna,Oslo,2021-01-01\n,Nobody,Oslo,2023-01-01\n";
        String versions = "select tk || name || city || v || latest from dim order by tk";
        for (int run = 0; run < 2; run++) {
            assertThat(project.apply(rows, STEP + "}", "select: [tk]")).isEqualTo("tk\n1\n2\n3\n1\n2\n");
            assertThat(database.rows(versions)).containsExactly("1AnnaOslo1N", "2NobodyOslo1Y", "3AnnaRome2Y");
        }

        project.attempt(
                        HEADER + "8,New,Bern,2020-01-01\n1234,Long,Bern,2020-01-01\n",
                        STEP + "}",
                        "abort: {where: code = 1234}")
                .failed(1, "in.csv:3");
        assertThat(database.rows(versions)).hasSize(3);

        String late = HEADER + "007,Anna,Bern,2021-06-01\n";
        assertThat(project.apply(late, STEP + "}", "select: [tk]")).isEqualTo("tk\n4\n");
        String reading =
                "dimension: {table: dim, db: dw, id: tk, key: {code: code}, valid-from: since, valid-to: until, at: day, write: false, take: {city: then}, unknown: 0}";
        assertThat(project.apply(
                        "code,day\n007,2021-05-31\n007,2021-06-01\n007,2022-01-01\nx,2022-01-01\n",
                        reading,
                        "select: [tk, then]"))
                .isEqualTo("tk,then\n1,Oslo\n4,Bern\n3,Rome\n0,\n");
    }
}
