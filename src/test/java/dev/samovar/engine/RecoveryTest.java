package dev.samovar.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Copies the project's folder at every moment of a commit, which is what a kill would leave, and starts again from each
 * copy, where it lies: as a project that was moved.
 */
class RecoveryTest {
    private static final String FROM = """
            trigger: {settle: 0s}
            from: {csv: in/*.csv, columns: {n: integer}}
            steps: [{dedup: {by: n, remember: true}}]
            on-error: {reject: bad.csv}
            """;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{csv: all.csv, append: true}, {csv: last.csv}]",
                "[{table: t}, {csv: all.csv, append: true}, {table: t, db: other}, {csv: last.csv}]"
            })
    void everyRowArrivesOnceWhereverTheCommitStopped(String targets) throws IOException {
        Path folder = scratch.resolve("project");
        TestProject project = new TestProject(folder)
                .write("samovar.yaml", "connections: {other: \"jdbc:sqlite:other.db\"}")
                .write("route.yaml", FROM + "to: " + targets)
                .write("in/a.csv", "n\n1\nx\n");
        project.samovar("run", "route.yaml").succeeded();
        List<Path> copies = new ArrayList<>();
        CrashPoints.observe(point -> copies.add(copy(folder, scratch.resolve(copies.size() + "-" + point))));
        try {
            project.write("in/b.csv", "n\n1\n2\ny\n")
                    .samovar("run", "route.yaml")
                    .succeeded();
        } finally {
            CrashPoints.observe(point -> {});
        }
        assertThat(copies).hasSizeGreaterThan(8);
        for (Path copy : copies) {
            project = new TestProject(copy);
            project.write("in/c.csv", "n\n2\n3\n").samovar("run", "route.yaml").succeeded();
            assertThat(project.read("all.csv")).as("%s", copy).isEqualTo("n\n1\n2\n3\n");
            assertThat(project.read("bad.csv").lines()).as("%s", copy).hasSize(3);
            assertThat(project.path("previous").toFile().list()).as("%s", copy).hasSize(2);
            assertThat(project.path("in/done").toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv", "c.csv");
            assertThat(project.leftovers()).isEmpty();
            for (String db : targets.contains("table") ? List.of("local", "other") : List.<String>of()) {
                project.write("read.yaml", "from: {table: t, db: " + db + "}");
                assertThat(project.samovar("preview", "read.yaml", "--format", "csv")
                                .out())
                        .as("%s in %s", db, copy)
                        .isEqualTo("n\n1\n2\n3\n");
            }
        }
    }

    private static Path copy(Path folder, Path copy) {
        try {
            org.apache.commons.io.FileUtils.copyDirectory(folder.toFile(), copy.toFile());
            return copy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
