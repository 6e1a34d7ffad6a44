package dev.samovar.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.DatabaseServer;
import dev.samovar.testing.RealProcess;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Halts the real process at each step of a commit in turn, and looks for every row after the next start. */
class CrashTest {
    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void makeProject() {
        project = new TestProject(folder);
    }

    /** Adds the row 1, 2, 3 and so on, and halts its run at that crash point, until a run passes them all. */
    private List<String> haltAtEveryPoint(IntConsumer addRow, Consumer<List<String>> expectRows) throws Exception {
        List<String> rows = new ArrayList<>(List.of("0"));
        List<String> points = new ArrayList<>();
        String route = project.read("routes/a.yaml");
        addRow.accept(0);
        project.samovar("run").succeeded();
        for (int point = 1; ; point++) {
            addRow.accept(point);
            rows.add(String.valueOf(point));
            try (RealProcess process = RealProcess.start(List.of(), point, project, "run")) {
                int status = process.awaitExit();
                if (status != RealProcess.HALTED) {
                    assertThat(status).as(process.messages()).isZero();
                    expectRows.accept(rows);
                    return points;
                }
                points.add(process.messages().strip().replaceFirst("(?s).*Halted at ", ""));
            }
            // Not even an edited route may take a file again that only waits for its move to done/.
            project.write("routes/a.yaml", route + "description: edit " + point)
                    .samovar("run")
                    .succeeded();
            expectRows.accept(rows);
            assertThat(project.leftovers()).as("after %s", points).isEmpty();
        }
    }

    private List<String> firstCells(String file) {
        return project.read(file)
                .lines()
                .skip(1)
                .map(line -> line.split(",")[0])
                .toList();
    }

    @Test
    void aWatchedFileReachesPostgresSqliteAndFilesOnce() throws Exception {
        TestDatabase server = DatabaseServer.POSTGRES.newDatabase();
        project.write("samovar.yaml", "connections: {server: " + server.yaml() + "}")
                .write("routes/a.yaml", """
                trigger: {settle: 0s}
                from: {csv: in/*.csv, columns: {n: integer}}
                to: [{table: t, db: server}, {table: t}, {csv: all.csv, append: true}, {csv: last.csv}]
                on-error: {reject: bad.csv}
                """);
        List<String> points =
                haltAtEveryPoint(row -> project.write("in/" + row + ".csv", "n\n" + row + "\nx\n"), rows -> {
                    assertThat(server.rows("select n from t order by n")).isEqualTo(rows);
                    assertThat(TestDatabase.local(project).rows("select n from t order by n"))
                            .isEqualTo(rows);
                    assertThat(firstCells("all.csv")).isEqualTo(rows);
                    assertThat(firstCells("last.csv")).containsExactly(rows.get(rows.size() - 1));
                    assertThat(project.path("previous").toFile().list()).hasSize(rows.size() - 1);
                    assertThat(firstCells("bad.csv")).hasSameSizeAs(rows);
                    assertThat(project.path("in/done").toFile().list()).hasSameSizeAs(rows);
                });
        assertThat(points)
                .contains(
                        "staged",
                        "marked",
                        "sealed",
                        "committed",
                        "noted",
                        "appended",
                        "shelved",
                        "published",
                        "remembered",
                        "erased");
    }

    @Test
    void anIncrementReachesSqliteAFileAndAnEndpoint() throws Exception {
        TestDatabase source = TestDatabase.sqlite(project.path("source.db")).execute("create table s (n integer)");
        project.write("samovar.yaml", "connections: {source: " + source.yaml() + "}")
                .write("routes/a.yaml", """
                from: {table: s, db: source, incremental: {column: n}}
                to:
                  - {table: t}
                  - {csv: all.csv, append: true}
                  - {camel: "file:%s?fileName=sent.csv&fileExist=Append", header: false}
                """.formatted(folder));
        List<String> points = haltAtEveryPoint(row -> source.execute("insert into s values (" + row + ")"), rows -> {
            assertThat(TestDatabase.local(project).rows("select n from t order by n"))
                    .isEqualTo(rows);
            assertThat(firstCells("all.csv")).isEqualTo(rows);
            assertThat(project.read("sent.csv").lines().distinct()).containsExactlyElementsOf(rows);
        });
        assertThat(points).contains("committed", "sent", "remembered");
    }
}
