package dev.samovar.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitByTest {
    private static final String ROUTE = "from: {csv: in.csv}\nto: {csv: 'out/${value}.csv', split-by: k%s}";

    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private List<String> written() {
        return Stream.of(project.path("out").toFile().list()).sorted().toList();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 28})
    void eachValueGetsItsRowsInOrder(long memory) {
        String rows = IntStream.range(0, 6000)
                .mapToObj(i -> "v" + i % 300 + "," + i + "\n")
                .collect(Collectors.joining());
        project.memory(memory)
                .write("in.csv", "k,n\n" + rows)
                .run(ROUTE.formatted(""))
                .succeeded();
        assertThat(written()).hasSize(300);
        assertThat(project.read("out/v7.csv").lines().skip(1))
                .containsExactlyElementsOf(IntStream.range(0, 20)
                        .mapToObj(i -> "v7," + (7 + 300 * i))
                        .toList());
    }

    @Test
    void aValueStaysOneNameInItsFolder() {
        project.write("in.csv", "k,n\n../up,1\n/etc/x,2\n..,3\na\\b:c,4\nnul,5\n,6\n北京,7\n50%,8\n%2F,9\n");
        project.run(ROUTE.formatted("")).succeeded();
        assertThat(written())
                .containsExactlyInAnyOrder(
                        "%2E.%2Fup.csv",
                        "%2Fetc%2Fx.csv",
                        "%2E%2E.csv",
                        "a%5Cb%3Ac.csv",
                        "%6Eul.csv",
                        "(empty).csv",
                        "北京.csv",
                        "50%.csv",
                        "%252F.csv");
    }

    @Test
    void valuesNeverShareAFileEvenWhereCaseDoesNotCount() {
        String longValue = "长".repeat(300);
        project.write(
                "in.csv",
                "k,n\nApple,1\napple,2\n\u00e9,3\ne\u0301,4\n,5\n(empty),6\n" + longValue + "a,7\n" + longValue
                        + "b,8\n");
        project.run(ROUTE.formatted("")).succeeded();
        assertThat(written().stream()
                        .map(name -> Normalizer.normalize(name.toLowerCase(Locale.ROOT), Normalizer.Form.NFC)))
                .hasSize(8)
                .doesNotHaveDuplicates();
    }

    @Test
    void aValueKeepsItsFileFromRunToRun() {
        project.write("in.csv", "k,n\nApple,1\napple,2\n")
                .run(ROUTE.formatted(", append: true"))
                .succeeded();
        project.write("in.csv", "k,n\napple,3\nApple,4\n")
                .run(ROUTE.formatted(", append: true"))
                .succeeded();
        assertThat(written().stream().map(name -> project.read("out/" + name)))
                .containsExactly("k,n\nApple,1\nApple,4\n", "k,n\napple,2\napple,3\n");
    }

    @Test
    void theOptionAndTheVariableNeedEachOther() {
        project.write("in.csv", "k,n\na,1\n");
        project.run("from: {csv: in.csv}\nto: {csv: out.csv, split-by: k}").failed(2, "route.yaml:2", "${value}");
        project.run("from: {csv: in.csv}\nto: {csv: '${value}.csv'}").failed(2, "split-by");
    }

    @Test
    void tooManyValuesAreRefused() {
        project.run(
                        "from: {generate: 100001}\nsteps: [{sequence: {into: k}}]\nto: {csv: 'out/${value}.csv', split-by: k}")
                .failed(1, "100,000");
        assertThat(project.path("out")).doesNotExist();
    }
}
