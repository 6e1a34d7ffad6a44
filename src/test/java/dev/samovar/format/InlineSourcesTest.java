package dev.samovar.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlineSourcesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{rows: [{a: 007, b: 1.50}, {a: No}]}",
                "{rows: [[a, b], [007, 1.50], [No, null]]}",
                "{rows: [[007, 1.50], [No, '']], columns: {a: text, b: decimal}}"
            })
    void rowsStayAsTheyWereTyped(String source, @TempDir Path folder) {
        TestProject project = new TestProject(folder);
        project.run("from: " + source + "\nto: {csv: out.csv}").succeeded();
        assertThat(project.read("out.csv")).isEqualTo("a,b\n007,1.50\nNo,\n");
    }

    @Test
    void aBadRowIsNamedByItsLineInTheRoute(@TempDir Path folder) {
        TestProject project = new TestProject(folder);
        project.run("from:\n  columns: {a: integer}\n  rows:\n    - [1]\n    - [x1]\nto: {csv: out.csv}")
                .failed(1, "route.yaml:5");
        project.run("from: {rows: [[a, b], [1]]}\nto: {csv: out.csv}").failed(2, "1 value for 2 columns");
    }

    @Test
    void generateMakesSoManyRows(@TempDir Path folder) {
        TestProject project = new TestProject(folder);
        project.run("from: {generate: 5000}\nsteps: [{sequence: {into: n}}]\nto: {csv: out.csv}")
                .succeeded();
        assertThat(project.read("out.csv")).hasLineCount(5001).endsWith("\n5000\n");
    }
}
