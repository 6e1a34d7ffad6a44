package dev.samovar.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.profile.ColumnProfile.Bin;
import dev.samovar.profile.ColumnProfile.Count;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
    @TempDir
    Path folder;

    private Profile profile(TestProject project, String csv) {
        project.write("in.csv", csv);
        try (Project opened = new Project(folder, project.host())) {
            return new DataFile("in.csv", Map.of()).profile(opened, Listener.DEAF);
        }
    }

    private ColumnProfile column(String values) {
        String csv = "v|w\n" + values.replace(";", "|x\n") + "|x\n";
        Profile profile = profile(new TestProject(folder), csv);
        assertThat(profile(new TestProject(folder).strained(), csv)).isEqualTo(profile);
        return profile.columns().get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9;10;-2;NA             | integer   | -2         | 10
            1;2.50;x               | decimal   | 1          | 2.50
            1,5;1.000,25           | decimal   | 1.5        | 1000.25
            10115;01067;80331      | text      | 01067      | 80331
            2021/10/1;2021年9月3日 | date      | 2021-09-03 | 2021-10-01
            2021-01-02;2021-01-01 08:00:00 | timestamp | 2021-01-01 08:00:00 | 2021-01-02
            b;上海;7;a             | text      | 7          | 上海
            """)
    void findsTheTypeAndTheRange(String values, String type, String least, String greatest) {
        ColumnProfile column = column(values);

        assertThat(List.of(column.type().toString(), column.least(), column.greatest()))
                .containsExactly(type, least, greatest);
    }

    @Test
    void tellsMissingValuesFromSpellingsOfNullAndStrays() {
        ColumnProfile column = column("1;2; 2;2;3;;\u3000;N/A;无;N/A;12kg");

        assertThat(column.missing()).isEqualTo(2);
        assertThat(column.distinct()).isEqualTo(7);
        assertThat(column.padded()).isEqualTo(1);
        assertThat(column.nullSpellings().values()).containsExactly(new Count("N/A", 2), new Count("无", 1));
        assertThat(column.strays().values()).containsExactly(new Count("12kg", 1));
    }

    @Test
    void leavesOutliersOutOfTheHistogram() {
        ColumnProfile column = column("1;2;2;3;3;4;99");

        assertThat(column.outliers()).isEqualTo(new ColumnProfile.Outliers(1, "0", "5", List.of("99")));
        assertThat(column.histogram()).extracting(Bin::count).containsExactly(1L, 2L, 2L, 1L);
    }

    @Test
    void estimatesOnlyWhatIsTooMuchToKeep() {
        StringBuilder csv = new StringBuilder("id,size\n");
        for (int row = 0; row < 150_000; row++) {
            csv.append("k")
                    .append(row)
                    .append(',')
                    .append(row == 140_000 ? 5000 : row % 100)
                    .append('\n');
        }
        Profile profile = profile(new TestProject(folder).memory(1 << 20), csv + "k149999,99\n");

        assertThat(profile.duplicates()).isEqualTo(1);
        assertThat(profile.columns().get(0).exact()).isFalse();
        assertThat(profile.columns().get(0).distinct()).isCloseTo(150_000, withinPercentage(2));
        assertThat(profile.columns().get(1).exact()).isTrue();
        assertThat(profile.columns().get(1).distinct()).isEqualTo(101);
        assertThat(profile.columns().get(1).outliers().examples()).containsExactly("5000");
    }

    @Test
    void tellsNumbersStoredAsTextFromCodes() {
        TestProject project = new TestProject(folder).write("in.jsonl", "{\"qty\": \"5\", \"zip\": \"007\"}\n");

        assertThat(project.samovar("profile", "in.jsonl").succeeded().out())
                .containsOnlyOnce("stored as text")
                .contains("qty     numbers that are stored as text");
    }

    @Test
    void printsJson() {
        TestProject project = new TestProject(folder).write("in.csv", "城市,n\n上海,1\n上海,1\n");

        assertThat(project.samovar("profile", "in.csv", "--json").succeeded().out())
                .startsWith("{\"rows\":2,\"duplicates\":1,\"columns\":[{\"name\":\"城市\",\"type\":\"text\",")
                .contains("\"step\":\"dedup: all\"");
    }

    @Test
    void profilesAFileWithoutRows() {
        assertThat(new TestProject(folder)
                        .write("in.csv", "a,b\n")
                        .samovar("profile", "in.csv")
                        .succeeded()
                        .out())
                .startsWith("in.csv: 0 rows, 2 columns");
    }
}
